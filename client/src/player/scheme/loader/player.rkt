#lang racket/base
;; A player is a student's function, loaded and ready to be asked for moves.

(provide make-player player-name player-function player-language player-notes player-sandbox)

;; `function` is the student's code, so it must be called inside `sandbox`.
(struct player (name function language notes sandbox))

(define (make-player #:name name
                     #:function function
                     #:language language
                     #:notes notes
                     #:sandbox sandbox)
  (player name function language notes sandbox))

#lang racket/base
;; Holds what the homework's handout tells students: the board's size, and some functions.

(provide board-size sample-player? teacher-functions cell-value)

(require "lists.rkt" "text.rkt")

(define board-size 3)

;; These are the handout's own players, which students copy.
(define sample-players '(stupid-player random-player))

(define (sample-player? name)
  (and (memq name sample-players) #t))

;; A student's file may call these without defining them, since the teacher has them.
(define teacher-functions (cons 'play-game sample-players))

;; The handout calls this accessor but never defines it, so the host supplies it.
(define (cell-value row col board)
  (define (item-at index items)
    (cond
      [(not (and (any-pair? items) (exact-nonnegative-integer? index)))
       (error 'cell-value
              "expects a row and a column from 0 to 2, then the board; given ~.s, ~.s and ~a"
              row col (value->string board))]
      [(zero? index) (any-car items)]
      [else (item-at (sub1 index) (any-cdr items))]))
  (item-at col (item-at row board)))

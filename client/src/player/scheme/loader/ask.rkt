#lang racket/base
;; Asks a player for one move, inside its sandbox.

(provide ask answer-result answer-printed answer-fatal?)

(require "language.rkt" "lists.rkt" "player.rkt" "problem.rkt" "result.rkt" "sandbox.rkt")

;; `result` is a move, a non-move or a problem. After a fatal answer the sandbox is dead, and the
;; player cannot be asked again.
(struct answer (result printed fatal?))

;; `board` is a list of rows, and `me` is 1 or 2.
(define (ask player board me)
  (define sandbox (player-sandbox player))
  (define (call)
    (call-player player (board-for player board) me))
  (define result (run-in-sandbox sandbox (λ () (call-leaving-no-threads call))))
  (define violation (take-violation! sandbox))
  (answer (if (and violation (not (problem? result)))
              (make-problem violation)
              result)
          (take-printed! sandbox)
          (not (sandbox-alive? sandbox))))

;; A mutable board is made afresh for each move, since students change it in place.
(define (board-for player board)
  (if (language-mutable-pairs? (player-language player))
      (list->mutable-list (map list->mutable-list board))
      board))

(define (call-player player . arguments)
  (call-with-values (λ () (apply (player-function player) arguments))
                    values->result))

(define values->result
  (case-lambda
    [(value) (value->result value)]
    [several (make-problem (format "it returned ~a values instead of one list" (length several)))]))

;; A thread that ran on between moves would take time from other players.
(define (call-leaving-no-threads thunk)
  (define custodian (make-custodian))
  (dynamic-wind void
                (λ () (parameterize ([current-custodian custodian]) (thunk)))
                (λ () (custodian-shutdown-all custodian))))

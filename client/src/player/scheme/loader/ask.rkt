#lang racket/base
;; Asks a player for one move, inside its sandbox.

(provide ask answer-result answer-printed answer-fatal?)

(require "language.rkt" "lists.rkt" "player.rkt" "problem.rkt" "result.rkt" "sandbox.rkt")

;; `result` is a move, a non-move or a problem. After a fatal answer the sandbox is dead, and the
;; player cannot be asked again.
(struct answer (result printed fatal?))

;; The `arguments` are the board as a list of rows, `me` as 1 or 2, and in Ultimate the legal squares.
(define (ask player arguments)
  (define sandbox (player-sandbox player))
  (define (call)
    (call-player player (arguments-for player arguments)))
  (define outcome
    (with-handlers ([problem? values])
      (run-in-sandbox sandbox (λ () (call-leaving-no-threads call)))))
  (define violation (take-violation! sandbox))
  (define result
    (cond
      [(problem? outcome) outcome]
      ;; A forbidden act counts even if the student's code caught the error.
      [violation (make-problem violation)]
      [else outcome]))
  (define printed (take-printed! sandbox))
  (define fatal? (not (sandbox-alive? sandbox)))
  (answer result printed fatal?))

;; Mutable lists are made afresh for each move, since students change them in place.
(define (arguments-for player arguments)
  (if (language-mutable-pairs? (player-language player))
      (map with-mutable-lists arguments)
      arguments))

(define (with-mutable-lists value)
  (if (list? value)
      (list->mutable-list (map with-mutable-lists value))
      value))

(define (call-player player arguments)
  (define function (player-function player))
  (define returned (call-with-values (λ () (apply function arguments)) list))
  (define count (length returned))
  (unless (= count 1)
    (raise-problem (format "it returned ~a values instead of one list" count)))
  (value->result (car returned)))

;; A thread that ran on between moves would take time from other players.
(define (call-leaving-no-threads thunk)
  (define custodian (make-custodian))
  (dynamic-wind void
                (λ () (parameterize ([current-custodian custodian]) (thunk)))
                (λ () (custodian-shutdown-all custodian))))

#lang racket/base
;; Holds what differs between the two games: the board's size, and what a player is given.

(provide name->variant ultimate? variant-side variant-parameters variant-arity
         describe-parameters)

(require "handout.rkt")

;; `side` is the number of rows, and `parameters` are the usual names of a player's.
(struct variant (side parameters in-words))

(define classic (variant board-size '(board me) "two parameters, board and me"))
(define ultimate (variant 9 '(board me legal) "three parameters in Ultimate: board, me and legal"))

(define (name->variant name)
  (if (string=? name "ultimate") ultimate classic))

(define (ultimate? game)
  (eq? game ultimate))

(define (variant-arity game)
  (length (variant-parameters game)))

(define (describe-parameters game)
  (variant-in-words game))

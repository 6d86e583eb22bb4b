#lang racket/base
;; Turns whatever a player returned into plain data, which is safe to take out of the sandbox.

(provide value->result (struct-out move) (struct-out non-move))

(require racket/list "lists.rkt" "shape.rkt" "text.rkt")

;; A move is two whole numbers below 1000 in size. The client judges whether it is on the board.
(struct move (row col))

;; `text` is the value as the student would write it. `shape` is one of these symbols:
;;   board    the whole board
;;   nothing  void, as from a player that prints its move
;;   pair     a list that begins with two whole numbers from 0 to 255, which are then in `numbers`
;;   other    anything else
(struct non-move (text shape numbers))

(define (make-non-move value shape #:numbers [numbers #f])
  (non-move (value->string value) shape numbers))

;; Looking at a value can run the student's code, so this must be called inside the sandbox.
(define (value->result value)
  (or (value->move value)
      (value->non-move value)))

(define (value->move value)
  (define items (list-items value #:count 2))
  (and items
       (andmap coordinate? items)
       (move (first items) (second items))))

(define (coordinate? value)
  (and (exact-integer? value) (< (abs value) 1000)))

;; A board begins with two numbers too, so it is looked for first.
(define (value->non-move value)
  (define numbers (leading-numbers value))
  (cond
    [(board? value) (make-non-move value 'board)]
    [(void? value) (make-non-move value 'nothing)]
    [numbers (make-non-move value 'pair #:numbers numbers)]
    [else (make-non-move value 'other)]))

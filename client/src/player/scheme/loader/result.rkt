#lang racket/base
;; Turns whatever a player returned into plain data, which is safe to take out of the sandbox.

(provide value->result (struct-out move) (struct-out non-move))

(require racket/list "pairs.rkt" "text.rkt")

;; A move is two whole numbers, on the board or near it.
(struct move (row col))

;; `text` is the value as the student would write it.
(struct non-move (text))

;; Looking at a value can run the student's code, so this must be called inside the sandbox.
(define (value->result value)
  (or (value->move value)
      (non-move (value->string value))))

(define (value->move value)
  (define items (list-items value #:count 2))
  (and items
       (andmap small-integer? items)
       (move (first items) (second items))))

(define (small-integer? value)
  (and (exact-integer? value) (< (abs value) 1000)))

;; The items of `value` if it is a list of just that many, or else #f. It looks no further, since
;; the list may be huge or circular.
(define (list-items value #:count count)
  (let collect ([remaining value] [items '()])
    (cond
      [(= (length items) count) (and (null? remaining) (reverse items))]
      [(any-pair? remaining) (collect (any-cdr remaining) (cons (any-car remaining) items))]
      [else #f])))

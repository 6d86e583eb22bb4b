#lang racket/base
;; Treats mutable and immutable lists alike. In R5RS all of a student's lists are mutable.

(provide any-pair? any-car any-cdr list->mutable-list list-items)

(define (any-pair? value) (or (pair? value) (mpair? value)))
(define (any-car pair) (if (pair? pair) (car pair) (mcar pair)))
(define (any-cdr pair) (if (pair? pair) (cdr pair) (mcdr pair)))

(define (list->mutable-list items)
  (foldr mcons '() items))

;; Returns the items of `value` if it is a list of just that many, or else #f. It looks no further,
;; since the list may be huge or circular.
(define (list-items value #:count count)
  (let collect ([remaining value] [items '()])
    (cond
      [(= (length items) count) (and (null? remaining) (reverse items))]
      [(any-pair? remaining) (collect (any-cdr remaining) (cons (any-car remaining) items))]
      [else #f])))

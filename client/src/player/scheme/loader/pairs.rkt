#lang racket/base
;; Treats mutable and immutable pairs alike. In R5RS all of a student's lists are mutable.

(provide any-pair? any-car any-cdr list->mutable-list)

(define (any-pair? value) (or (pair? value) (mpair? value)))
(define (any-car pair) (if (pair? pair) (car pair) (mcar pair)))
(define (any-cdr pair) (if (pair? pair) (cdr pair) (mcdr pair)))

(define (list->mutable-list items)
  (foldr mcons '() items))

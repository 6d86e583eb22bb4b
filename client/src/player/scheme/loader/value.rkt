#lang racket/base
;; Boards and moves as the homework writes them. In R5RS their pairs are mutable.

(provide digits->board value->move)

(require "pairs.rkt")

;; From nine digits, top row first. Always fresh, since students change it in place.
(define (digits->board digits mutable?)
  (define (three item)
    (if mutable?
        (mcons (item 0) (mcons (item 1) (mcons (item 2) '())))
        (list (item 0) (item 1) (item 2))))
  (three (λ (row) (three (λ (col) (- (bytes-ref digits (+ (* 3 row) col)) (char->integer #\0)))))))

;; (row col) if `v` is a list of two whole numbers, on the board or near it; else #f.
(define (value->move v)
  (define (small? n) (and (exact-integer? n) (< (abs n) 1000)))
  (and (any-pair? v) (any-pair? (any-cdr v)) (null? (any-cdr (any-cdr v)))
       (let ([move (list (any-car v) (any-car (any-cdr v)))])
         (and (andmap small? move) move))))

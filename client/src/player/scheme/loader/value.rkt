#lang racket/base
;; Boards and moves as the homework writes them. In R5RS their pairs are mutable.

(provide digits->board cell-value value->move)

(require "text.rkt")

;; From nine digits, top row first. Always fresh, since students change it in place.
(define (digits->board digits mutable?)
  (define (three item)
    (if mutable?
        (mcons (item 0) (mcons (item 1) (mcons (item 2) '())))
        (list (item 0) (item 1) (item 2))))
  (three (λ (row) (three (λ (col) (- (bytes-ref digits (+ (* 3 row) col)) (char->integer #\0)))))))

(define (link? v) (or (pair? v) (mpair? v)))
(define (item v) (if (pair? v) (car v) (mcar v)))
(define (next v) (if (pair? v) (cdr v) (mcdr v)))

;; The accessor that the handout calls but never defines.
(define (cell-value row col board)
  (define (at index items)
    (cond
      [(not (and (link? items) (exact-nonnegative-integer? index)))
       (error 'cell-value "expects a row and a column from 0 to 2, then the board; given ~.s, ~.s and ~a"
              row col (value->string board))]
      [(zero? index) (item items)]
      [else (at (sub1 index) (next items))]))
  (at col (at row board)))

;; (row col) if `v` is a list of two whole numbers, on the board or near it; else #f.
(define (value->move v)
  (define (small? n) (and (exact-integer? n) (< (abs n) 1000)))
  (and (link? v) (link? (next v)) (null? (next (next v)))
       (let ([move (list (item v) (item (next v)))])
         (and (andmap small? move) move))))

#lang racket/base
;; Takes syntax objects apart and puts them together again. It does without racket/match and
;; syntax/parse, which would have to be loaded for each student's file.

(provide head-symbol starts-with? syntax-parts has-parts? replace-parts symbols-in)

;; Returns the `f` of (f x …), or #f for any other syntax.
(define (head-symbol stx)
  (define content (syntax-e stx))
  (and (pair? content)
       (identifier? (car content))
       (syntax-e (car content))))

(define (starts-with? stx symbols)
  (and (memq (head-symbol stx) symbols) #t))

;; Returns the items of a list, head included. Any other syntax has none.
(define (syntax-parts stx)
  (or (syntax->list stx) '()))

(define (has-parts? stx #:at-least count)
  (>= (length (syntax-parts stx)) count))

;; The result takes the place of `stx`, so that errors still point at the student's line.
(define (replace-parts stx parts)
  (datum->syntax stx parts stx stx))

;; Returns a hash table whose keys are the symbols in `stx`, at any depth.
(define (symbols-in stx)
  (define found (make-hasheq))
  (define (visit datum)
    (cond
      [(symbol? datum) (hash-set! found datum #t)]
      [(pair? datum)
       (visit (car datum))
       (visit (cdr datum))]))
  (visit (syntax->datum stx))
  found)

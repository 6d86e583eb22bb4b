#lang racket/base
;; Puts a student's forms together again as one module that hands out its player.

(provide assemble)

(require racket/list "form.rkt" "syntax.rkt" "support.rkt")

;; Bare symbols take the meaning that the student's language gives them. The
;; identifiers of support.rkt keep their own, as no language has such names.
(define (assemble language forms player needed?)
  (define-values (board me) (values (gensym) (gensym)))
  (define macros (macro-names (map form-syntax forms)))
  (datum->syntax
   #f
   `(,#'module ,(gensym 'submission) ,language
      (,#'ttt:require (only (file ,(path->string support-module))))
      ,@(if (defines? forms 'cell-value) '() `((,#'ttt:define-cell-value cell-value)))
      ,@(append-map (λ (f) (instrument f (needed? f) macros)) forms)
      (,#'ttt:hand-out (,board ,me) (,player ,board ,me)))))

(define (instrument f needed? macros)
  (define stx (form-syntax f))
  (define step `(,#'ttt:step ,(form-position f)))
  (case (form-kind f)
    [(function) (list (if (eq? (head-symbol stx) 'define) (mark-function f macros) stx))]
    [(expression) (list step (attempted stx))]
    [(variable) (list step (if needed? stx (with-tail stx 2 (λ (value) (map attempted value)))))]
    [else (list step stx)]))

(define (attempted stx)
  (replace-parts stx (list #'ttt:attempt stx)))

;; Wraps the expressions of a function's body, and leaves its definitions in place.
(define (mark-function f macros)
  (define stx (form-syntax f))
  (define (marked expression)
    (list #'ttt:in-function (form-name f) (form-line f) expression))
  (define (mark body)
    (for/list ([part (in-list (syntax->forms body #:outer-macros macros))])
      (define inner (form-syntax part))
      (case (form-kind part)
        [(expression) (marked inner)]
        [(variable) (with-tail inner 2 (λ (value) (map marked value)))]
        [else inner])))
  (if (identifier? (cadr (syntax-parts stx)))
      (with-tail stx 2 (λ (value) (cons (with-tail (car value) 2 mark) (cdr value))))
      (with-tail stx 2 mark)))

;; `stx` with all but its first `count` parts changed by `change`.
(define (with-tail stx count change)
  (define-values (front back) (split-at (syntax-parts stx) count))
  (replace-parts stx (append front (change back))))

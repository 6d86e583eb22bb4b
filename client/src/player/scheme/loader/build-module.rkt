#lang racket/base
;; Puts a student's forms together again as one module that hands over its player.
;; runtime.rkt explains each of the ttt: macros that this adds.

(provide build-module supplies-cell-value?)

(require racket/list
         "dependencies.rkt" "form.rkt" "runtime.rkt" "set-up.rkt" "syntax.rkt" "variant.rkt")

;; Returns the syntax of a module called `name`. Bare symbols take the meaning that the student's
;; language gives them. The identifiers of runtime.rkt keep their own, since no language has such
;; names.
(define (build-module forms
                      #:name name
                      #:language module-path
                      #:player-name player-name
                      #:variant variant)
  (define needed? (needed-predicate player-name forms))
  (define macros (macro-names (map form-syntax forms)))
  (define set-up? (set-up-predicate needed? forms))
  (define instrumented
    (append-map (λ (form) (instrument form #:needed? needed? #:set-up? set-up? #:macros macros))
                forms))
  (define supplied
    (if (supplies-cell-value? forms)
        (list `(,#'ttt:define-cell-value cell-value))
        '()))
  (define parameters (map gensym (variant-parameters variant)))
  (datum->syntax #f
                 `(,#'module ,name ,module-path
                    ;; This imports no names, but makes the module depend on runtime.rkt.
                    (,#'ttt:require (only (file ,(path->string runtime-module))))
                    ,@supplied
                    ,@instrumented
                    (,#'ttt:hand-over ,parameters (,player-name ,@parameters)))))

;; A student's own cell-value wins over the handout's.
(define (supplies-cell-value? forms)
  (not (defines? forms 'cell-value)))

;; Returns the list of syntax that stands for `form` in the module.
(define (instrument form #:needed? needed? #:set-up? set-up? #:macros macros)
  (define stx (form-syntax form))
  (define record-position `(,#'ttt:record-position ,(form-position form)))
  (define (optional expression)
    (define macro (if (set-up? form) #'ttt:set-up #'ttt:optional))
    (replace-parts expression (list macro expression)))
  (case (form-kind form)
    [(function) (list (mark-function form macros))]
    [(expression) (list record-position (optional stx))]
    [(variable) (list record-position (if (needed? form) stx (wrap-value optional stx)))]
    [(declaration) (list record-position stx)]))

;; Marks the function, so that an error in it comes with its name and line. The expressions of its
;; body are wrapped, and its definitions stay in place.
(define (mark-function function macros)
  (define (mark expression)
    (list #'ttt:in-function (form-name function) (form-line function) expression))
  (define (mark-inner-form form)
    (define stx (form-syntax form))
    (case (form-kind form)
      [(expression) (mark stx)]
      [(variable) (wrap-value mark stx)]
      [else stx]))
  (define (mark-body body)
    (map mark-inner-form (syntax->forms body #:outer-macros macros)))
  (define stx (form-syntax function))
  (if (starts-with? stx '(define))
      (change-function-body mark-body stx)
      stx))

;; `stx` is (define (name . parameters) body …) or (define name (lambda parameters body …)).
(define (change-function-body change stx)
  (define parts (syntax-parts stx))
  (define lambda-index 2)
  (define (change-lambda lambda-stx)
    (change-all-but-two change lambda-stx))
  (if (identifier? (second parts))
      (replace-parts stx (list-update parts lambda-index change-lambda))
      (change-all-but-two change stx)))

;; Turns (define name value) into (define name wrapped-value).
(define (wrap-value wrap stx)
  (change-all-but-two (λ (expressions) (map wrap expressions)) stx))

;; Keeps the first two parts of a `define` or a `lambda`, and gives `change` the list of the others.
(define (change-all-but-two change stx)
  (define-values (kept others) (split-at (syntax-parts stx) 2))
  (replace-parts stx (append kept (change others))))

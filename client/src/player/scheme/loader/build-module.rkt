#lang racket/base
;; Puts a student's forms together again as one module that hands over its player.
;; runtime.rkt explains each of the ttt: macros that this adds.

(provide build-module)

(require racket/list "dependencies.rkt" "form.rkt" "runtime.rkt" "syntax.rkt")

;; Returns the syntax of a module called `name`. Bare symbols take the meaning that the student's
;; language gives them. The identifiers of runtime.rkt keep their own, since no language has such
;; names.
(define (build-module forms #:name name #:language module-path #:player-name player-name)
  (define needed? (needed-by player-name forms))
  (define macros (macro-names (map form-syntax forms)))
  (define body
    (append-map (λ (form) (instrument form #:needed? (needed? form) #:macros macros)) forms))
  (define supplied
    (if (defines? forms 'cell-value)
        '()
        (list `(,#'ttt:define-cell-value cell-value))))
  (define parameters (list (gensym) (gensym)))
  (datum->syntax #f
                 `(,#'module ,name ,module-path
                    ;; This imports no names, but makes the module depend on runtime.rkt.
                    (,#'ttt:require (only (file ,(path->string runtime-module))))
                    ,@supplied
                    ,@body
                    (,#'ttt:hand-over ,parameters (,player-name ,@parameters)))))

;; Returns the list of syntax that stands for `form` in the module.
(define (instrument form #:needed? needed? #:macros macros)
  (define stx (form-syntax form))
  (define record-position `(,#'ttt:record-position ,(form-position form)))
  (case (form-kind form)
    [(function) (list (mark-function form macros))]
    [(expression) (list record-position (optional stx))]
    [(variable) (list record-position (if needed? stx (wrap-value optional stx)))]
    [(declaration) (list record-position stx)]))

(define (optional expression)
  (replace-parts expression (list #'ttt:optional expression)))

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
  (define (change-lambda lambda-and-rest)
    (cons (change-body change (first lambda-and-rest))
          (rest lambda-and-rest)))
  (if (identifier? (second (syntax-parts stx)))
      (change-body change-lambda stx)
      (change-body change stx)))

;; Turns (define name value) into (define name wrapped-value).
(define (wrap-value wrap stx)
  (change-body (λ (body) (map wrap body)) stx))

;; The body of a `define` or a `lambda` is the list of all but its first two parts.
(define (change-body change stx)
  (define-values (front body) (split-at (syntax-parts stx) 2))
  (replace-parts stx (append front (change body))))

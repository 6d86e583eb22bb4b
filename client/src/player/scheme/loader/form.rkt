#lang racket/base
;; Top-level forms: what each defines, and which of them need which others.
;; All of it goes by spelling, before any macro is expanded.

(provide (struct-out form) head parts symbols-in rebuild
         syntax->forms macro-names form-line form-position definition? defines? mentions?
         reached-from dependents)

;; `kind` is one of
;;   function     (define (name . parameters) …) or (define name (lambda parameters …))
;;   variable     any other (define name value)
;;   declaration  a require, structure, macro or the like, which stays as it is
;;   expression   anything else
(struct form (syntax kind name parameters symbols))

(define (form-line f) (syntax-line (form-syntax f)))
(define (form-position f) (syntax-position (form-syntax f)))
(define (definition? f) (and (memq (form-kind f) '(function variable)) #t))
(define (mentions? f name) (hash-ref (form-symbols f) name #f))
(define (defines? forms name) (ormap (λ (f) (eq? (form-name f) name)) forms))

(define (parts stx) (or (syntax->list stx) '()))

(define (head stx)
  (define inside (syntax-e stx))
  (and (pair? inside) (identifier? (car inside)) (syntax-e (car inside))))

;; New syntax in the place of `stx`, so that errors still point at the student's line.
(define (rebuild stx new-parts) (datum->syntax stx new-parts stx stx))

(define (symbols-in stx)
  (define found (make-hasheq))
  (let walk ([datum (syntax->datum stx)])
    (cond
      [(symbol? datum) (hash-set! found datum #t)]
      [(pair? datum) (walk (car datum)) (walk (cdr datum))]))
  found)

;; A use of one of the student's own macros may define something, so it is no expression.
(define (syntax->forms body [outer-macros '()])
  (define flat (splice-begins body))
  (define macros (append (macro-names flat) outer-macros))
  (for/list ([stx (in-list flat)])
    (classify stx macros)))

(define (macro-names body)
  (for*/list ([stx (in-list body)]
              #:when (memq (head stx) '(define-syntax define-syntax-rule define-macro))
              [name (in-value (defined-name stx))]
              #:when name)
    name))

(define (splice-begins body)
  (apply append (for/list ([stx (in-list body)])
                  (if (and (eq? (head stx) 'begin) (ormap declares? (parts stx)))
                      (splice-begins (cdr (parts stx)))
                      (list stx)))))

(define (declares? stx)
  (define name (head stx))
  (and name
       (or (regexp-match? #rx"^define($|[-/])|-define(-values)?$" (symbol->string name))
           (memq name '(require #%require struct : module begin-for-syntax)))))

(define (classify stx macros)
  (define (as kind name [parameters #f]) (form stx kind name parameters (symbols-in stx)))
  (define name (and (declares? stx) (defined-name stx)))
  (cond
    [(and name (memq (head stx) '(define define/contract define/match)) (>= (length (parts stx)) 3))
     (define target (syntax->datum (cadr (parts stx))))
     (define value (caddr (parts stx)))
     (cond
       [(pair? target) (as 'function name (cdr target))]
       [(and (memq (head value) '(lambda λ)) (>= (length (parts value)) 2))
        (as 'function name (syntax->datum (cadr (parts value))))]
       [else (as 'variable name)])]
    [(declares? stx) (as 'declaration (and (not (memq (head stx) '(require #%require :))) name))]
    [(memq (head stx) macros) (as 'declaration #f)]
    [else (as 'expression #f)]))

(define (defined-name stx)
  (and (>= (length (parts stx)) 2)
       (let innermost ([target (syntax->datum (cadr (parts stx)))])
         (if (pair? target)
             (innermost (car target))
             (and (symbol? target) target)))))

;; The set of `roots` and of the forms that define what they use, directly or not.
(define (reached-from roots forms)
  (define by-name (make-hasheq))
  (for ([f (in-list forms)] #:when (form-name f))
    (hash-update! by-name (form-name f) (λ (others) (cons f others)) '()))
  (closure roots (λ (f)
                   (for*/list ([name (in-hash-keys (form-symbols f))]
                               [used (in-list (hash-ref by-name name '()))])
                     used))))

;; The set of `roots` and of the forms that use what they define, directly or not.
(define (dependents roots forms)
  (closure roots (λ (f)
                   (if (form-name f)
                       (filter (λ (user) (mentions? user (form-name f))) forms)
                       '()))))

(define (closure roots neighbours)
  (define seen (make-hasheq))
  (let visit ([forms roots])
    (for ([f (in-list forms)] #:unless (hash-ref seen f #f))
      (hash-set! seen f #t)
      (visit (neighbours f))))
  seen)

#lang racket/base
;; Sorts a student's code into forms, and finds what each one defines.
;; It goes by spelling alone, before any macro is expanded.

(provide form-syntax form-kind form-name form-parameters form-line form-position
         function-form? variable-form? expression-form? definition-form?
         require-form? signature-form?
         mentions? mentioned-symbols defines? group-by-name form-with-syntax
         syntax->forms macro-names)

(require racket/list "syntax.rkt")

;; `kind` is one of these symbols:
;;   function     (define (name . parameters) …) or (define name (lambda parameters …))
;;   variable     any other (define name value)
;;   declaration  a require, structure, macro or the like, which stays as it is
;;   expression   anything else
;; `name` is #f if the form defines none, and `parameters` is #f unless it is a function.
(struct form (syntax kind name parameters symbols))

(define (make-form stx kind #:name [name #f] #:parameters [parameters #f])
  (form stx kind name parameters (symbols-in stx)))

(define (form-with-syntax original stx)
  (struct-copy form original [syntax stx]))

;; Both are #f for a form that DrRacket's header brought in, such as the require of a teachpack.
(define (form-line form) (syntax-line (form-syntax form)))
(define (form-position form) (syntax-position (form-syntax form)))

(define (function-form? form) (eq? (form-kind form) 'function))
(define (variable-form? form) (eq? (form-kind form) 'variable))
(define (expression-form? form) (eq? (form-kind form) 'expression))
(define (definition-form? form) (or (function-form? form) (variable-form? form)))
(define (require-form? form) (require? (form-syntax form)))
(define (signature-form? form) (signature? (form-syntax form)))

(define (mentions? form name)
  (hash-has-key? (form-symbols form) name))

(define (mentioned-symbols form)
  (hash-keys (form-symbols form)))

(define (defines? forms name)
  (ormap (λ (form) (eq? (form-name form) name)) forms))

;; Returns a hash table from each name to the forms that define it, in the order of the file.
(define (group-by-name forms)
  (define groups (make-hasheq))
  (for ([form (in-list (reverse forms))] #:when (form-name form))
    (hash-update! groups (form-name form) (λ (later) (cons form later)) '()))
  groups)

;; `body` is the list of syntax in a module or a function, and `outer-macros` names the student's
;; macros around it.
(define (syntax->forms body #:outer-macros [outer-macros '()])
  (define spliced (splice-begins body))
  (define macros (append (macro-names spliced) outer-macros))
  (map (λ (stx) (classify stx macros)) spliced))

(define (macro-names body)
  (define (macro-definition? stx)
    (starts-with? stx '(define-syntax define-syntax-rule define-macro)))
  (filter-map defined-name (filter macro-definition? body)))

;; What a `begin` defines belongs to the body around it.
(define (splice-begins body)
  (define (splice stx)
    (if (and (starts-with? stx '(begin)) (ormap declares? (syntax-parts stx)))
        (splice-begins (rest (syntax-parts stx)))
        (list stx)))
  (append-map splice body))

(define (classify stx macros)
  (cond
    ;; These two define nothing that a player can call.
    [(or (require? stx) (signature? stx)) (make-form stx 'declaration)]
    [(plain-define? stx) (classify-definition stx)]
    [(declares? stx) (make-form stx 'declaration #:name (defined-name stx))]
    ;; A use of one of the student's own macros may define something, so it is no expression.
    [(starts-with? stx macros) (make-form stx 'declaration)]
    [else (make-form stx 'expression)]))

(define (classify-definition stx)
  (define name (defined-name stx))
  (define target (syntax->datum (second (syntax-parts stx))))
  (define value (third (syntax-parts stx)))
  (cond
    [(pair? target) (make-form stx 'function #:name name #:parameters (cdr target))]
    [(lambda? value)
     (define parameters (syntax->datum (second (syntax-parts value))))
     (make-form stx 'function #:name name #:parameters parameters)]
    [else (make-form stx 'variable #:name name)]))

;; Such syntax becomes a function or a variable.
(define (plain-define? stx)
  (and (starts-with? stx '(define define/contract define/match))
       (has-parts? stx #:at-least 3)
       (defined-name stx)))

(define (lambda? stx)
  (and (starts-with? stx '(lambda λ))
       (has-parts? stx #:at-least 2)))

(define (require? stx)
  (and (starts-with? stx '(require #%require))
       (has-parts? stx #:at-least 1)))

;; This matches (: name signature) and (define Name (signature …)).
(define (signature? stx)
  (or (starts-with? stx '(:))
      (and (plain-define? stx)
           (identifier? (second (syntax-parts stx)))
           (starts-with? (third (syntax-parts stx)) '(signature)))))

;; This matches define, define-struct, define/contract, match-define and the like.
(define define-pattern #rx"^define($|[-/])|-define(-values)?$")

(define (declares? stx)
  (define head (head-symbol stx))
  (or (and head (regexp-match? define-pattern (symbol->string head)))
      (require? stx)
      (signature? stx)
      (starts-with? stx '(struct module begin-for-syntax))))

;; Returns the `f` of (define f …), (define (f x) …) or (define ((f x) y) …), or else #f.
(define (defined-name stx)
  (define (innermost-name target)
    (cond
      [(pair? target) (innermost-name (car target))]
      [(symbol? target) target]
      [else #f]))
  (and (has-parts? stx #:at-least 2)
       (innermost-name (syntax->datum (second (syntax-parts stx))))))

#lang racket/base
;; Finds set-up code: top-level code that changes what the player uses, as (fill-table!) does.
;; It goes by spelling, and would rather find too much, since that only costs time.

(provide set-up-predicate)

(require "dependencies.rkt" "form.rkt")

;; `needed?` tells the forms that the player uses.
(define (set-up-predicate needed? forms)
  (define own-names (group-by-name forms))
  (define (changes-something? form)
    (for/or ([name (in-list (mentioned-symbols form))])
      (and (mutator? name) (not (hash-has-key? own-names name)))))
  (define needed-definitions (filter needed? (filter definition-form? forms)))
  (λ (form)
    (define used? (used-predicate (list form) forms))
    (define used (filter used? forms))
    (define (may-be-changed? definition)
      (and (used? definition)
           (or (variable-form? definition) (ormap (λ (user) (mentions? user 'set!)) used))))
    (and (ormap changes-something? used)
         (ormap may-be-changed? needed-definitions)
         (not (ormap asks-a-person? used)))))

;; By custom the name of whatever changes a value ends in "!", as set-box! and hash-set! do. A
;; parameter is changed by calling it, so to use one counts too.
(define (mutator? name)
  (or (regexp-match? #rx"!$" (symbol->string name))
      (eq? name 'make-parameter)))

;; A game against a person gets no input here, and may ask for it without end.
(define (asks-a-person? form)
  (ormap (λ (name) (mentions? form name)) '(read read-line read-char)))

#lang racket/base
;; Finds which forms need which others. A form uses another if it mentions the name that the other
;; defines. Each search returns a predicate, which tells whether a form was found.

(provide needed-predicate used-predicate user-predicate)

(require racket/list "form.rkt")

;; Finds what the player cannot do without. That includes every require, since the spelling does
;; not show which names a library provides.
(define (needed-predicate player-name forms)
  (define definitions (filter (λ (form) (eq? (form-name form) player-name)) forms))
  (define used? (used-predicate definitions forms))
  (λ (form) (or (used? form) (require-form? form))))

;; Finds `roots` and the forms that they use, directly or not.
(define (used-predicate roots forms)
  (define by-name (group-by-name forms))
  (define (directly-used form)
    (append-map (λ (name) (hash-ref by-name name '())) (mentioned-symbols form)))
  (reachable-predicate roots directly-used))

;; Finds `roots` and the forms that use them, directly or not.
(define (user-predicate roots forms)
  (define (direct-users form)
    (define name (form-name form))
    (if name
        (filter (λ (user) (mentions? user name)) forms)
        '()))
  (reachable-predicate roots direct-users))

(define (reachable-predicate roots neighbours)
  (define found (make-hasheq))
  (define (found? form) (hash-has-key? found form))
  (define (visit form)
    (unless (found? form)
      (hash-set! found form #t)
      (for-each visit (neighbours form))))
  (for-each visit roots)
  found?)

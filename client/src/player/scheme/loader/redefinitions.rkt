#lang racket/base
;; Makes a file that defines a name more than once fit into a module, which does not allow that.
;; A file without a header was written for a REPL, which does.

(provide resolve-redefinitions)

(require racket/list "form.rkt" "note.rkt" "submission.rkt" "syntax.rkt")

;; A variable keeps its first definition, and the later ones become assignments. Of a function's
;; definitions only the last is kept. It takes the place of the first, which the code between them
;; may call.
(define (resolve-redefinitions submission)
  (define forms (submission-forms submission))
  (define definitions (filter definition-form? forms))
  (define by-name (group-by-name definitions))

  (define (same-name definition)
    (hash-ref by-name (form-name definition)))
  (define (first-of-name? definition)
    (eq? definition (first (same-name definition))))
  (define (always-variable? definition)
    (andmap variable-form? (same-name definition)))

  ;; Returns what stands in the place of `form`, or #f for nothing.
  (define (replacement form)
    (cond
      [(not (definition-form? form)) form]
      [(always-variable? form) (if (first-of-name? form) form (as-assignment form))]
      [(first-of-name? form) (last (same-name form))]
      [else #f]))

  (define (replaced? definition)
    (and (not (always-variable? definition))
         (not (eq? definition (last (same-name definition))))))
  (define (replaced-note definition)
    (left-out-note (form-syntax definition) #:because "it is defined again further down"))

  ;; Notes are sorted by line later, so the `reverse` decides only between those of one line.
  (with-notes (with-forms submission (filter-map replacement forms))
              (map replaced-note (reverse (filter replaced? definitions)))))

;; The `set!` keeps the definition's name, by which dependencies.rkt finds it for whoever uses the
;; variable. It keeps the kind `variable` too, since an expression would always be optional code.
(define (as-assignment definition)
  (define stx (form-syntax definition))
  (define name-and-value (rest (syntax-parts stx)))
  (form-with-syntax definition (replace-parts stx (cons 'set! name-and-value))))

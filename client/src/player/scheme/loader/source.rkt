#lang racket/base
;; Reads a file's text into its language and its top-level syntax.

(provide (struct-out source) read-source)

(require "editor.rkt" "syntax.rkt" "language.rkt" "problem.rkt")

;; `languages` are those to try: just the file's own if it is `declared?`.
;; `outside` is whatever stands before or after the file's module.
(struct source (languages declared? body outside))

;; `open` gives a fresh port on the text, since some files are read twice.
(define (read-source open)
  (define all (read-all (open)))
  (define module (file-module all))
  (cond
    [module (module->source module (remq module all))]
    [(old-style? all)
     (source (guess-languages #t) #f (parameterize ([read-case-sensitive #f]) (read-all (open))) '())]
    [else (source (guess-languages #f) #f all '())]))

(define (read-all raw)
  (define in (if (editor-format? raw) (editor->text raw) raw))
  (port-count-lines! in)
  (parameterize ([read-accept-reader #t]
                 [read-accept-lang #t]
                 [current-reader-guard guard-reader])
    (for/list ([stx (in-port (λ (in) (read-syntax student-source in)) in)])
      stx)))

;; `#lang`, `#reader` and a hand-written module all read as a `module` form.
(define (file-module all)
  (and (not (ormap (λ (stx) (eq? (head-symbol stx) 'define)) all))
       (for/first ([stx (in-list all)]
                   #:when (and (eq? (head-symbol stx) 'module) (>= (length (syntax-parts stx)) 3)))
         stx)))

(define (module->source module outside)
  (define language (syntax->datum (caddr (syntax-parts module))))
  (define body (unwrap (cdddr (syntax-parts module))))
  (define inner (file-module body))
  (if inner
      (module->source inner (append outside (remq inner body)))
      (source (list language) #t body outside)))

(define (unwrap body)
  (if (and (= (length body) 1) (eq? (head-symbol (car body)) '#%module-begin))
      (cdr (syntax-parts (car body)))
      body))

;; Written for a Scheme with mutable pairs, or one that ignores letter case.
(define (old-style? all)
  (for*/or ([stx (in-list all)] [name (in-hash-keys (symbols-in stx))])
    (memq name '(set-car! set-cdr! DEFINE Define))))

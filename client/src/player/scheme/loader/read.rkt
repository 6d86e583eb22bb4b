#lang racket/base
;; Reads a file's text into its language and its top-level syntax.

(provide read-source source-language source-r5rs-style? source-body source-outside-module)

(require racket/list "language.rkt" "problem.rkt" "readers.rkt" "syntax.rkt" "wxme.rkt")

;; `language` is #f for a file without a header, and `r5rs-style?` then helps to guess it.
;; `outside-module` is whatever stands before or after the file's module.
(struct source (body language r5rs-style? outside-module))

(define (make-source body
                     #:language [language #f]
                     #:r5rs-style? [r5rs-style? #f]
                     #:outside-module [outside-module '()])
  (source body language r5rs-style? outside-module))

;; Reading runs code, so this must be called inside the sandbox.
(define (read-source in)
  (define top-level (read-from-start in))
  (define module (find-module top-level))
  (cond
    [module (module->source module #:outside (remq module top-level))]
    [(ormap r5rs-style? top-level)
     (define in-lower-case
       (parameterize ([read-case-sensitive #f])
         (read-from-start in)))
     (make-source in-lower-case #:r5rs-style? #t)]
    [else (make-source top-level)]))

;; It rewinds the port, since some files are read twice.
(define (read-from-start in)
  (file-position in 0)
  (define text (if (wxme? in) (wxme->text in) in))
  (port-count-lines! text)
  ;; Rewinding does not set the line back.
  (set-port-next-location! text 1 0 1)
  (parameterize ([read-accept-reader #t]
                 [read-accept-lang #t]
                 [current-reader-guard guard-reader])
    (for/list ([stx (in-port (λ (port) (read-syntax student-source-name port)) text)])
      stx)))

;; `#lang`, `#reader` and a hand-written module all read as (module name language body …).
;; If a definition stands beside it, the module is only a part of the student's code.
(define (find-module top-level)
  (and (not (ormap (λ (stx) (starts-with? stx '(define))) top-level))
       (findf module? top-level)))

(define (module? stx)
  (and (starts-with? stx '(module))
       (has-parts? stx #:at-least 3)))

;; A student may write a module by hand below a header. Then the inner one counts.
(define (module->source module #:outside outside)
  (define body (module-body module))
  (define inner (find-module body))
  (if inner
      (module->source inner #:outside (append outside (remq inner body)))
      (make-source body #:language (module-language module) #:outside-module outside)))

(define (module-language module)
  (declared-language (syntax->datum (third (syntax-parts module)))))

;; Some readers wrap the whole body in (#%module-begin …).
(define (module-body module)
  (define body (drop (syntax-parts module) 3))
  (if (and (= (length body) 1) (starts-with? (first body) '(#%module-begin)))
      (rest (syntax-parts (first body)))
      body))

;; Such code was written for a Scheme with mutable pairs, or for one that ignores letter case.
(define (r5rs-style? stx)
  (define symbols (symbols-in stx))
  (ormap (λ (name) (hash-has-key? symbols name)) '(set-car! set-cdr! DEFINE Define)))

#lang racket/base
;; What went wrong in a student's file, and where.

(provide (struct-out problem) refuse raised->problem problem->string shorten function-key)

;; `line` and `position` are #f where the file as a whole is at fault.
(struct problem (text line position function))

(define (refuse line template . values)
  (raise (problem (apply format template values) line #f #f)))

;; Marks the continuation with the (name . line) of the function that is running.
(define function-key (make-continuation-mark-key))

;; Looks at values that the student made, so it is called inside the sandbox.
(define (raised->problem raised)
  (cond
    [(problem? raised) raised]
    [(not (exn? raised)) (problem (format "raised ~.s" raised) #f #f #f)]
    [(own-location raised)
     => (λ (at) (problem (explain raised) (srcloc-line at) (srcloc-position at) #f))]
    [(continuation-mark-set-first (exn-continuation-marks raised) function-key)
     => (λ (function) (problem (explain raised) (cdr function) #f (car function)))]
    [else (problem (explain raised) #f #f #f)]))

(define (own-location error)
  (for/first ([at (in-list (if (exn:srclocs? error) ((exn:srclocs-accessor error) error) '()))]
              #:when (and (eq? (srcloc-source at) 'submission) (srcloc-line at)))
    at))

(define (explain error)
  (cond
    [(exn:missing-module? error)
     (format "the library ~s is not installed" ((exn:missing-module-accessor error) error))]
    [(exn:fail:out-of-memory? error) "ran out of memory"]
    [else
     (define message (shorten (exn-message error) 500))
     (regexp-replaces message '([#rx"^read-syntax: " ""] [#px";?\n\\s*" "; "]))]))

(define (shorten text limit)
  (if (> (string-length text) limit)
      (string-append (substring text 0 limit) "…")
      text))

;; Like "ada.rkt:25 (in ada-player): first: expects a non-empty list".
(define (problem->string p file)
  (format "~a~a~a: ~a"
          file
          (if (problem-line p) (format ":~a" (problem-line p)) "")
          (if (problem-function p) (format " (in ~a)" (problem-function p)) "")
          (problem-text p)))

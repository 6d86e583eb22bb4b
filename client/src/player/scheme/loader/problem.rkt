#lang racket/base
;; A problem says what went wrong in a student's file, and where. A step that fails raises
;; one, and only code that can try something else, or that replies to the client, catches it.

(provide problem? problem-text problem-position problem-kind compile-problem?
         make-problem raise-problem raised->problem problem-with-default-line
         problem->string
         student-source-name running-function-key)

(require "text.rkt")

(define longest-message 500)

;; `position` counts characters from the start of the file, and `function` is the name of the
;; student's function that was running. All but `text` are #f if they are unknown, or if the file
;; as a whole is at fault. `kind` is 'needs-display, 'out-of-memory or 'no-player, which are dealt
;; with in ways of their own, or else #f.
(struct problem (text line position function kind))

(define (make-problem text
                      #:line [line #f]
                      #:position [position #f]
                      #:function [function #f]
                      #:kind [kind #f])
  (problem text line position function kind))

(define (raise-problem text #:line [line #f] #:kind [kind #f])
  (raise (make-problem text #:line line #:kind kind)))

;; A problem with a position counts as one from compiling. That is nearly exact: errors from reading
;; have a position too, and so has a `match` that fails while the file runs.
(define (compile-problem? raised)
  (and (problem? raised) (problem-position raised) #t))

(define (problem-with-default-line original line)
  (struct-copy problem original [line (or (problem-line original) line)]))

;; An example is "ada.rkt:25 (in ada-player): first: expects a non-empty list".
(define (problem->string problem file-name)
  (define line (problem-line problem))
  (define function (problem-function problem))
  (format "~a~a~a: ~a"
          file-name
          (if line (format ":~a" line) "")
          (if function (format " (in ~a)" function) "")
          (problem-text problem)))

;; This name tells syntax that was read from the student's file from that of a library.
(define student-source-name 'submission)

;; Each of the student's functions marks the continuation with a `running-function`. That is a
;; prefab, so that runtime.rkt can write the mark as a constant.
(define running-function-key (make-continuation-mark-key))
(struct running-function (name line) #:prefab)

;; This looks at a value that the student made, so it must be called inside the sandbox.
(define (raised->problem raised)
  (cond
    [(problem? raised) raised]
    [(exn? raised) (exception->problem raised)]
    [else (make-problem (format "raised ~.s" raised))]))

(define (exception->problem exception)
  (define text (describe-exception exception))
  (define location (location-in-student-file exception))
  (define function
    (continuation-mark-set-first (exn-continuation-marks exception) running-function-key))
  (cond
    [location
     (make-problem text #:line (srcloc-line location) #:position (srcloc-position location))]
    [function
     (make-problem text
                   #:line (running-function-line function)
                   #:function (running-function-name function))]
    [else (make-problem text)]))

(define (location-in-student-file exception)
  (define locations
    (if (exn:srclocs? exception)
        ((exn:srclocs-accessor exception) exception)
        '()))
  (for/or ([location (in-list locations)])
    (and (eq? (srcloc-source location) student-source-name)
         (srcloc-line location)
         location)))

(define (describe-exception exception)
  (cond
    [(exn:missing-module? exception)
     (define library ((exn:missing-module-accessor exception) exception))
     (format "the library ~s is not installed" library)]
    [(exn:fail:out-of-memory? exception) "ran out of memory"]
    [else
     (define message (shorten (exn-message exception) longest-message))
     (on-one-line (regexp-replace #rx"^read-syntax: " message ""))]))

(define (on-one-line message)
  (regexp-replace* #px";?\n\\s*" message "; "))

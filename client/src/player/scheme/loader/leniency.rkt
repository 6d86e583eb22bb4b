#lang racket/base
;; Decides whether a form that does not compile may be left out, so that the rest is still graded.

(provide may-leave-out-uncompilable?)

(require racket/list "dependencies.rkt" "form.rkt" "handout.rkt" "submission.rkt")

;; `form` is one that the player does not need. `leniency` is one of these symbols:
;;   declared  the file names its language, so a broken definition is the student's mistake
;;   strict    the language is a guess, and must fit all the code that loading runs
;;   lenient   the language is a guess, and need fit only the player
(define (may-leave-out-uncompilable? form submission #:leniency leniency)
  (case leniency
    [(declared) (excused-in-declared-language? form submission)]
    [(strict) (not (run-while-loading? form submission))]
    [(lenient) #t]))

;; A broken definition stops the file in DrRacket, so it does here too. These are the exceptions.
(define (excused-in-declared-language? form submission)
  (or (expression-form? form)
      ;; The student's Racket may be newer than this one, and know signatures.
      (signature-form? form)
      ;; The form may have used the library that the host took away.
      (submission-library-left-out? submission)
      ;; The student copied it from the handout.
      (sample-player? (form-name form))))

;; Loading runs every form that is no function, and whatever those use.
(define (run-while-loading? form submission)
  (define forms (submission-forms submission))
  (define run? (used-predicate (filter-not function-form? forms) forms))
  (run? form))

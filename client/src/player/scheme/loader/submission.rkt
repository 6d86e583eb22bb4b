#lang racket/base
;; A submission is the student's code on its way to being run: the forms that are still in it, and
;; a note for each that is not. Every change returns a new submission.

(provide make-submission submission-forms submission-notes submission-library-left-out?
         with-forms with-notes with-library-left-out
         leave-out leave-out-with-users)

(require racket/list "dependencies.rkt" "form.rkt" "note.rkt")

;; `library-left-out?` tells that a library was taken away, so that code which used it will not
;; compile.
(struct submission (forms notes library-left-out?))

(define (make-submission forms #:notes notes #:library-left-out? library-left-out?)
  (submission forms notes library-left-out?))

(define (with-forms original forms)
  (struct-copy submission original [forms forms]))

(define (with-notes original new-notes)
  (struct-copy submission original [notes (append new-notes (submission-notes original))]))

(define (with-library-left-out original)
  (struct-copy submission original [library-left-out? #t]))

;; Leaves out the forms that are `unwanted?`, with a note for each.
(define (leave-out submission unwanted? #:because reason)
  (define-values (unwanted kept) (partition unwanted? (submission-forms submission)))
  (define notes (map (λ (form) (left-out-note (form-syntax form) #:because reason)) unwanted))
  (with-notes (with-forms submission kept) notes))

;; Leaves them out together with the forms that cannot do without them.
(define (leave-out-with-users submission unwanted? #:because reason)
  (define forms (submission-forms submission))
  (define user? (user-predicate (filter unwanted? forms) forms))
  (define remaining (leave-out submission unwanted? #:because reason))
  (leave-out remaining user? #:because "it uses code that was left out"))

#lang racket/base
;; Prepares a file for grading, by leaving out what grading does not need and cannot run.

(provide source->submission without-missing-handout)

(require "dependencies.rkt" "form.rkt" "handout.rkt" "language.rkt" "note.rkt" "read.rkt"
         "redefinitions.rkt" "requires.rkt" "submission.rkt" "syntax.rkt")

;; Raises a problem if the file requires another file.
(define (source->submission source)
  (define whole (whole-submission source))
  (refuse-other-files whole)
  (let* ([submission (without-tests whole)]
         [submission (without-provides submission)]
         [submission (without-display-libraries submission)])
    (if (source-language source)
        submission
        (resolve-redefinitions submission))))

(define (whole-submission source)
  (define language (source-language source))
  (define (outside-note stx)
    (left-out-note stx #:because "it is outside the module"))
  (make-submission (syntax->forms (source-body source))
                   #:notes (map outside-note (source-outside-module source))
                   #:library-left-out? (and language (language-gui-left-out? language))))

;; This matches check-expect, check-equal? and the like, and the submodules that hold tests.
(define test-pattern #rx"^check($|-)|^module[+*]$")

;; A function of the student's own is no test, even if it is called check-row.
(define (without-tests submission)
  (define (test? form)
    (define head (head-symbol (form-syntax form)))
    (and head
         (regexp-match? test-pattern (symbol->string head))
         (not (defines? (submission-forms submission) head))))
  (leave-out submission test? #:because "grading runs no tests"))

(define (without-provides submission)
  (define (provide? form)
    (starts-with? (form-syntax form) '(provide #%provide)))
  (leave-out submission provide? #:because "grading does not need it"))

;; The handout shows calls of functions that only the teacher has.
(define (without-missing-handout submission player-name)
  (define needed? (needed-predicate player-name (submission-forms submission)))
  (for/fold ([remaining submission])
            ([name (in-list teacher-functions)])
    (if (defines? (submission-forms remaining) name)
        remaining
        (leave-out-with-users remaining
                              (λ (form) (and (mentions? form name) (not (needed? form))))
                              #:because (format "~a is not defined in the file" name)))))

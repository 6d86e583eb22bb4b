#lang racket/base
;; Takes a file from its text to its player, in the language that it names or in one that fits.

(provide load-player)

(require racket/list
         "dependencies.rkt" "find-player.rkt" "form.rkt" "handout.rkt" "language.rkt" "prepare.rkt"
         "problem.rkt" "read.rkt" "run.rkt" "sandbox.rkt" "submission.rkt")

(define reading-seconds 90)

;; Raises a problem if the file does not load. `text` is an input port, and `function-name` is the
;; string that the teacher gave, or #f.
(define (load-player text #:file-name file-name #:function-name function-name #:seed seed)
  (define sandbox (make-sandbox #:seed seed))
  (define source
    (raise-if-problem
     (run-in-sandbox sandbox (λ () (read-source text)) #:loading-seconds reading-seconds)))
  (define prepared (source->submission source))
  (define player-name
    (find-player (submission-forms prepared) #:file-name file-name #:function-name function-name))
  (define submission (without-missing-handout prepared player-name))

  (define (run language #:may-leave-out? may-leave-out?)
    (run-submission submission
                    #:sandbox sandbox
                    #:language language
                    #:player-name player-name
                    #:may-leave-out? may-leave-out?))
  (raise-if-problem
   (if (source-language source)
       (run (source-language source) #:may-leave-out? may-fail-to-compile?)
       (run-in-best-language run (guess-languages #:r5rs-first? (source-r5rs-style? source))))))

(define (raise-if-problem outcome)
  (if (problem? outcome) (raise outcome) outcome))

;; In a file with a header, a definition that does not compile would stop the file in DrRacket too,
;; unless the loader took its library away or it is the handout's. Signatures need a recent Racket.
(define (may-fail-to-compile? form submission)
  (or (expression-form? form)
      (signature-form? form)
      (submission-library-left-out? submission)
      (sample-player? (form-name form))))

;; A language that fits all the code that runs is better than one that fits once some of that code
;; is left out.
(define (run-in-best-language run languages)
  (define (run-strictly language)
    (run language #:may-leave-out? not-run-while-loading?))
  (define (run-leniently language)
    (run language #:may-leave-out? (λ (_form _submission) #t)))
  (define strict-outcome (first-that-compiles run-strictly languages))
  (if (compile-problem? strict-outcome)
      (first-that-compiles run-leniently languages)
      strict-outcome))

;; If no language fits, the first one's problem is the likeliest to make sense.
(define (first-that-compiles run languages)
  (define (outcome-if-it-compiles language)
    (define outcome (run language))
    (and (not (compile-problem? outcome)) outcome))
  (define first-outcome (run (first languages)))
  (if (compile-problem? first-outcome)
      (or (ormap outcome-if-it-compiles (rest languages)) first-outcome)
      first-outcome))

;; Loading runs every form that is no function, and whatever those use.
(define (not-run-while-loading? form submission)
  (define forms (submission-forms submission))
  (define run? (used-by (filter-not function-form? forms) forms))
  (not (run? form)))

#lang racket/base
;; Takes a file from its text to its player, in the language that it names or in one that fits.

(provide load-player)

(require racket/list
         "find-player.rkt" "language.rkt" "prepare.rkt" "problem.rkt" "read.rkt" "run.rkt"
         "sandbox.rkt" "submission.rkt")

(define reading-seconds 90)

;; Raises a problem if the file does not load. `text` is an input port, and `function-name` is the
;; string that the teacher gave, or #f.
(define (load-player text
                     #:file-name file-name
                     #:function-name function-name
                     #:variant variant
                     #:seed seed)
  (define sandbox (make-sandbox #:seed seed))
  (define source
    (run-in-sandbox sandbox (λ () (read-source text)) #:loading-seconds reading-seconds))
  (define prepared (source->submission source))
  (define player-name
    (find-player (submission-forms prepared)
                 #:file-name file-name
                 #:function-name function-name
                 #:variant variant))
  (define submission (without-missing-handout prepared player-name))
  (define guesses (guess-languages #:r5rs-first? (source-r5rs-style? source)))
  (if (source-language source)
      (run-submission submission
                      #:sandbox sandbox
                      #:player-name player-name
                      #:variant variant
                      #:language (source-language source)
                      #:leniency 'declared)
      (run-in-best-language submission
                            #:sandbox sandbox
                            #:player-name player-name
                            #:variant variant
                            #:languages guesses)))

(define (run-in-best-language submission
                              #:sandbox sandbox
                              #:player-name player-name
                              #:variant variant
                              #:languages languages)
  ;; If no language fits, the first one's problem is the likeliest to make sense.
  (define (run-in-first-that-fits untried leniency #:first-problem [first-problem #f])
    (define (try-the-rest problem)
      (run-in-first-that-fits (rest untried) leniency #:first-problem (or first-problem problem)))
    (when (empty? untried)
      (raise first-problem))
    (with-handlers* ([compile-problem? try-the-rest])
      (run-submission submission
                      #:sandbox sandbox
                      #:player-name player-name
                      #:variant variant
                      #:language (first untried)
                      #:leniency leniency)))

  ;; A language that fits all the code that runs is better than one that fits once some of that
  ;; code is left out.
  (with-handlers* ([compile-problem? (λ (_problem) (run-in-first-that-fits languages 'lenient))])
    (run-in-first-that-fits languages 'strict)))

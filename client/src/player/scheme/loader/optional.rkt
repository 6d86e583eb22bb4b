#lang racket/base
;; Runs optional code: top-level code that the player may not need. It may fail, and gets a second.

(provide run-optional)

(require "problem.rkt" "progress.rkt")

;; The second is one of processor time, so that a busy machine cuts nothing short. Code that only
;; waits uses none, so the number of polls is limited too.
(define processor-milliseconds 1000)
(define poll-seconds 0.1)
(define most-polls 40)

;; Returns the thunk's value, or void if it is stopped.
(define (run-optional thunk)
  (define value (void))
  (define problem (make-problem "it took more than a second"))
  (define (record-failure raised)
    (set! problem (raised->problem raised)))
  (define (work)
    (with-handlers ([exn:break? void]
                    [(λ (_raised) #t) record-failure])
      (set! value (call-with-values thunk single-value-or-void))
      (set! problem #f)))
  (run-for-a-second work)
  (when problem
    (record-stop! problem))
  value)

(define single-value-or-void
  (case-lambda
    [(value) value]
    [_values (void)]))

(define (run-for-a-second work)
  (define custodian (make-custodian))
  (define worker
    (parameterize ([current-custodian custodian])
      (thread work)))
  (unless (ends-in-time? worker)
    ;; Unlike a kill, a break leaves no hash table locked.
    (break-thread worker)
    (sync/timeout poll-seconds worker))
  (custodian-shutdown-all custodian))

(define (ends-in-time? worker)
  (define deadline (+ (current-process-milliseconds) processor-milliseconds))
  (for/or ([_poll (in-range most-polls)])
    #:break (> (current-process-milliseconds) deadline)
    (sync/timeout poll-seconds worker)))

#lang racket/base
;; Runs optional code, which is top-level code that the player may not need. If it fails, or takes
;; more than a second, it is stopped and the rest of the file still loads. Set-up code may fail in
;; the same way, but is not held to the second.

(provide run-optional run-set-up)

(require "problem.rkt" "progress.rkt")

;; The second is one of processor time, so that a busy machine cuts nothing short. Code that only
;; waits uses none, so the number of polls is limited too.
(define processor-milliseconds 1000)
(define poll-seconds 0.1)
(define most-polls 40)

;; No code of the student's can return this value.
(define timed-out (gensym))

;; Returns the thunk's value, or void if it is stopped.
(define (run-optional thunk)
  (value-or-stop (run-for-a-second (λ () (value-or-problem thunk)))))

(define (run-set-up thunk)
  (value-or-stop (value-or-problem thunk)))

(define (value-or-stop outcome)
  (cond
    [(eq? outcome timed-out) (record-stop! (make-problem "it took more than a second"))]
    [(problem? outcome) (record-stop! outcome)]
    [else outcome]))

;; A break is how the time-out arrives, so it is let through.
(define (value-or-problem thunk)
  (with-handlers ([(λ (raised) (not (exn:break? raised))) raised->problem])
    (call-with-values thunk single-value-or-void)))

(define single-value-or-void
  (case-lambda
    [(value) value]
    [_values (void)]))

;; Returns the thunk's value, or `timed-out` if it never got to return one.
(define (run-for-a-second thunk)
  (define outcome timed-out)
  (define (work)
    (with-handlers ([exn:break? void])
      (set! outcome (thunk))))
  (define custodian (make-custodian))
  (define worker
    (parameterize ([current-custodian custodian])
      (thread work)))
  (unless (ends-in-time? worker)
    ;; Unlike a kill, a break leaves no hash table locked.
    (break-thread worker)
    (sync/timeout poll-seconds worker))
  (custodian-shutdown-all custodian)
  outcome)

(define (ends-in-time? worker)
  (define deadline (+ (current-process-milliseconds) processor-milliseconds))
  (for/or ([_poll (in-range most-polls)])
    #:break (> (current-process-milliseconds) deadline)
    (sync/timeout poll-seconds worker)))

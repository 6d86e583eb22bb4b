#lang racket/base

(require racket/port racket/set rackunit "../boot.rkt")

(define busy-after-one-request
  "(module main racket/base
     (provide main)
     (define (main) (displayln (read-line)) (let spin () (spin))))")

;; A second reader loses a request now and then, and the player is blamed for the time-out.
(test-case "one thread reads the input, and its end stops even a busy player"
  (define-values (input client) (make-pipe))
  (define-values (replies output) (make-pipe))
  (define readers (mutable-seteq))
  (define (read-in bytes)
    (set-add! readers (current-thread))
    (define count (read-bytes-avail!* bytes input))
    (if (eqv? count 0) (wrap-evt input (λ (_) 0)) count))
  (define exited (make-semaphore))
  (define custodian (make-custodian))
  (parameterize ([current-custodian custodian]
                 [current-namespace (make-base-namespace)]
                 [current-input-port (make-input-port 'stdin read-in #f void)]
                 [current-output-port output]
                 [exit-handler (λ (_) (semaphore-post exited))])
    (thread run-bundle))

  (fprintf client "1\nmain.rkt\n~a\n~a" (string-length busy-after-one-request) busy-after-one-request)
  (displayln "request" client)
  (check-equal? (sync/timeout 60 (read-line-evt replies)) "request")
  (close-output-port client)
  (check-not-false (sync/timeout 60 exited))
  (custodian-shutdown-all custodian)
  (check-equal? (set-count readers) 1))

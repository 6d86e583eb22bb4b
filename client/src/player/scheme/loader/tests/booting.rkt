#lang racket/base
;; The bundle starts from the input, and leaves the rest of the input to the host.

(require racket/port racket/set rackunit "../boot.rkt")

(define slow-echo
  "(module main racket/base
     (provide main)
     (define (main) (define request (read-line)) (sleep 1.5) (displayln request)))")

;; A second reader loses a request now and then, and the player is blamed for the time-out.
(test-case "no other thread looks at the input, even while a player thinks"
  (define-values (input client) (make-pipe))
  (define-values (replies output) (make-pipe))
  (define readers (mutable-seteq))
  (define (read-in bytes)
    (set-add! readers (current-thread))
    (define count (read-bytes-avail!* bytes input))
    (if (eqv? count 0) (wrap-evt input (λ (_) 0)) count))
  (define custodian (make-custodian))
  (parameterize ([current-custodian custodian]
                 [current-namespace (make-base-namespace)]
                 [current-input-port (make-input-port 'stdin read-in #f void)]
                 [current-output-port output])
    (thread run-bundle))

  (fprintf client "1\nmain.rkt\n~a\n~a" (string-length slow-echo) slow-echo)
  (displayln "request" client)
  (check-equal? (sync/timeout 60 (read-line-evt replies)) "request")
  (custodian-shutdown-all custodian)
  (check-equal? (set-count readers) 1))

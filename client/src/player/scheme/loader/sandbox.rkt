#lang racket/base
;; Confines a student's code: its memory and output are bounded, and it gets no files, network or
;; subprocesses.

(provide make-sandbox sandbox-alive? restart-if-dead! run-in-sandbox take-printed! take-violation!)

(require racket/sandbox "guards.rkt" "problem.rkt" "runtime.rkt")

(define memory-limit-mb 256)
(define most-printed-bytes 300)
(define sleeps-per-second 4)

;; `printed` is a port that collects the code's output. `violation` is the message of the last
;; forbidden act, or #f.
(struct sandbox (seed printed [violation #:mutable] [evaluator #:mutable]))

(define (make-sandbox #:seed seed)
  (define no-violation #f)
  (define no-evaluator #f)
  (define new-sandbox (sandbox seed (open-output-bytes) no-violation no-evaluator))
  (start! new-sandbox)
  new-sandbox)

(define (sandbox-alive? sandbox)
  (evaluator-alive? (sandbox-evaluator sandbox)))

(define (restart-if-dead! sandbox)
  (unless (sandbox-alive? sandbox)
    (start! sandbox)))

(define (start! sandbox)
  (define evaluator (make-confined-evaluator sandbox))
  (define seed (sandbox-seed sandbox))
  (define (set-up)
    ;; A problem gives the line itself, so Racket's messages need not.
    (error-print-source-location #f)
    (current-module-name-resolver (refusing-displays (current-module-name-resolver)))
    (current-pseudo-random-generator (make-pseudo-random-generator))
    (random-seed seed))
  (call-in-sandbox-context evaluator set-up)
  (set-sandbox-evaluator! sandbox evaluator))

(define (make-confined-evaluator sandbox)
  (define output (capped-output (sandbox-printed sandbox)))
  (define make-default-guard (sandbox-security-guard))
  (define (make-guard)
    (make-reporting-guard (make-default-guard)
                          (λ (message) (set-sandbox-violation! sandbox message))))
  ;; 2htdp/image looks for Racket's preferences.
  (define permissions `((exists #rx#"") (read ,(find-system-path 'pref-file))))
  (parameterize ([sandbox-memory-limit memory-limit-mb]
                 [sandbox-eval-limits #f]
                 [sandbox-eval-handlers '(#f #f)]
                 [sandbox-propagate-breaks #f]
                 [sandbox-gui-available #f]
                 [sandbox-input #f]
                 [sandbox-output output]
                 [sandbox-error-output output]
                 [sandbox-make-logger make-logger]
                 [sandbox-make-plumber make-plumber]
                 [sandbox-make-environment-variables make-environment-variables]
                 [sandbox-namespace-specs (list make-base-namespace runtime-module)]
                 [sandbox-path-permissions permissions]
                 [sandbox-security-guard make-guard]
                 [sandbox-exit-handler (λ (_status) (error "it called exit"))])
    (make-evaluator '(begin))))

;; Returns a port that accepts everything, and passes on what still fits into `printed`.
(define (capped-output printed)
  (define (write-out bytes start end _non-blocking? _breakable?)
    (define room (- most-printed-bytes (file-position printed)))
    (write-bytes bytes printed start (min end (+ start room)))
    (- end start))
  (make-output-port 'printed always-evt write-out void))

;; Returns the thunk's value, or raises a problem. After some problems the sandbox is dead.
;; Only loading has a time limit here, because the client times the moves.
(define (run-in-sandbox sandbox thunk #:loading-seconds [seconds #f])
  (define evaluator (sandbox-evaluator sandbox))
  (define timed-out? #f)
  (define (kill-when-late)
    ;; In many short sleeps, so that a pause of this process costs only one of them.
    (for ([_ (in-range (* seconds sleeps-per-second))])
      (sleep (/ 1 sleeps-per-second)))
    (set! timed-out? #t)
    (kill-evaluator evaluator))
  (define (death->problem exception)
    (if timed-out?
        (make-problem (format "it was still loading after ~a seconds" seconds))
        (death-by-own-fault exception)))
  ;; The timer runs outside the sandbox, where no handler of the student's can swallow it.
  (define timer (and seconds (thread kill-when-late)))
  (define outcome
    (with-handlers ([exn:fail:sandbox-terminated? death->problem])
      (call-in-sandbox-context evaluator (λ () (catch-as-problem thunk)))))
  (when timer
    (kill-thread timer))
  (if (problem? outcome) (raise outcome) outcome))

;; What the student raised is looked at inside the sandbox, and only plain data comes out.
(define (catch-as-problem thunk)
  (with-handlers ([(λ (_raised) #t) raised->problem])
    (thunk)))

(define (death-by-own-fault exception)
  (define out-of-memory
    (format "ran out of memory (the limit is ~a MB); look for endless recursion" memory-limit-mb))
  (if (eq? (exn:fail:sandbox-terminated-reason exception) 'out-of-memory)
      (make-problem out-of-memory #:kind 'out-of-memory)
      (make-problem "it stopped its own thread")))

;; Returns the start of what was printed since the last call.
(define (take-printed! sandbox)
  (define reset? #t)
  (bytes->string/utf-8 (get-output-bytes (sandbox-printed sandbox) reset?) #\uFFFD))

;; Returns the message of a forbidden act since the last call, even if the student caught the
;; error, or else #f.
(define (take-violation! sandbox)
  (define violation (sandbox-violation sandbox))
  (set-sandbox-violation! sandbox #f)
  violation)

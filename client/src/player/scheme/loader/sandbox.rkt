#lang racket/base
;; Confinement: bounded memory and output; no files, network or subprocesses.

(provide make-sandbox sandbox-alive? run-inside take-printed! take-offence!)

(require racket/sandbox "problem.rkt" "support.rkt")

(define memory-limit-mb 256)
(define printed-limit 300)

(struct sandbox (evaluator printed offence))

(define (make-sandbox seed)
  (define printed (open-output-bytes))
  (define offence (box #f))
  (define sink (capped printed))
  (define default-guard (sandbox-security-guard))
  (define evaluator
    (parameterize ([sandbox-memory-limit memory-limit-mb]
                   [sandbox-eval-limits #f]
                   [sandbox-eval-handlers '(#f #f)]
                   [sandbox-propagate-breaks #f]
                   [sandbox-gui-available #f]
                   [sandbox-input #f]
                   [sandbox-output sink]
                   [sandbox-error-output sink]
                   [sandbox-make-logger make-logger]
                   [sandbox-make-plumber make-plumber]
                   [sandbox-make-environment-variables make-environment-variables]
                   [sandbox-namespace-specs (list make-base-namespace support-module)]
                   ;; 2htdp/image looks for Racket's preferences.
                   [sandbox-path-permissions `((exists #rx#"") (read ,(find-system-path 'pref-file)))]
                   [sandbox-security-guard (λ () (recording-guard (default-guard) offence))]
                   [sandbox-exit-handler (λ (_) (error "it called exit"))])
      (make-evaluator '(begin))))
  (call-in-sandbox-context evaluator
                           (λ ()
                             (error-print-source-location #f)
                             (current-module-name-resolver (refusing-displays (current-module-name-resolver)))
                             (current-pseudo-random-generator (make-pseudo-random-generator))
                             (random-seed seed)))
  (sandbox evaluator printed offence))

(define (sandbox-alive? s) (evaluator-alive? (sandbox-evaluator s)))

;; The thunk's value, or a problem. After some problems the sandbox is no longer alive.
(define (run-inside s thunk #:seconds [seconds #f])
  (define evaluator (sandbox-evaluator s))
  (define late? #f)
  ;; Outside the sandbox, where no handler of the student's can swallow it.
  (define watchdog (and seconds (thread (λ () (sleep seconds) (set! late? #t) (kill-evaluator evaluator)))))
  (define (ended error)
    (make-problem (cond
               [late? (format "it was still loading after ~a seconds" seconds)]
               [(eq? (exn:fail:sandbox-terminated-reason error) 'out-of-memory)
                (format "ran out of memory (the limit is ~a MB); look for endless recursion" memory-limit-mb)]
               [else "it stopped its own thread"])))
  (begin0
    (with-handlers ([exn:fail:sandbox-terminated? ended])
      (call-in-sandbox-context evaluator (λ () (with-handlers ([(λ (_) #t) raised->problem]) (thunk)))))
    (when watchdog (kill-thread watchdog))))

;; The start of what was printed since the last call.
(define (take-printed! s)
  (bytes->string/utf-8 (get-output-bytes (sandbox-printed s) #t) #\uFFFD))

;; What was forbidden since the last call, even if the student caught the error; or #f.
(define (take-offence! s)
  (begin0 (unbox (sandbox-offence s))
          (set-box! (sandbox-offence s) #f)))

(define (capped kept)
  (make-output-port 'printed
                    always-evt
                    (λ (bytes start end _non-blocking? _breakable?)
                      (define room (- printed-limit (file-position kept)))
                      (write-bytes bytes kept start (min end (+ start room)))
                      (- end start))
                    void))

(define (recording-guard parent offence)
  (define (forbid what)
    (define text (format "it tried to ~a, which a player may not do" what))
    (set-box! offence text)
    (error text))
  (make-security-guard parent
                       (λ (_who path modes)
                         (cond
                           [(memq 'execute modes) (forbid "start a program")]
                           [(or (memq 'write modes) (memq 'delete modes)) (forbid "write a file")]))
                       (λ _ (forbid "use the network"))
                       (λ _ (forbid "write a file"))))

;; Racket ends with "Gtk initialization failed" if the window system is loaded.
(define (refusing-displays resolve)
  (case-lambda
    [(name namespace) (resolve name namespace)]
    [(path from stx load?)
     (when (and load? (regexp-match? #rx"mred/private/wx/" (format "~a" (resolve path from stx #f))))
       (error "it uses a library that needs a display"))
     (resolve path from stx load?)]))

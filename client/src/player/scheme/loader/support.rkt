#lang racket/base
;; What the loader adds to a student's module. These are macros so that they mean
;; the same in every language, even one without `lambda`.

(provide ttt:in-function ttt:step ttt:attempt ttt:define-cell-value ttt:hand-out
         (rename-out [#%require ttt:require]) support-module (struct-out progress) current-progress)

(require (for-syntax racket/base) "handout.rkt" "problem.rkt")

(define support-module (variable-reference->module-source (#%variable-reference)))

;; What a module has done while it ran: the `position` of the form that it is at,
;; its `failures` as (position . problem), and in the end its `player`.
(struct progress (position failures player) #:mutable)
(define current-progress (make-parameter #f))

;; Errors at run time carry no line, so each function says where it is.
(define-syntax-rule (ttt:in-function name line body)
  (with-continuation-mark running-function-key '#s(running-function name line) body))

(define-syntax-rule (ttt:step position)
  (set-progress-position! (current-progress) position))

(define-syntax-rule (ttt:attempt expression)
  (attempt (λ () expression)))

(define-syntax-rule (ttt:define-cell-value name)
  (define-syntax name (make-rename-transformer #'cell-value)))

;; A Beginner's function is no value, so it is handed out as a call.
(define-syntax-rule (ttt:hand-out (board me) call)
  (set-progress-player! (current-progress) (λ (board me) call)))

;; Runs top-level code that the player may not need: it may fail, and gets a second.
(define (attempt thunk)
  (define result (void))
  (define failure (make-problem "it took more than a second"))
  (define custodian (make-custodian))
  (define worker
    (parameterize ([current-custodian custodian])
      (thread (λ ()
                (with-handlers ([exn:break? void]
                                [(λ (_) #t) (λ (raised) (set! failure (raised->problem raised)))])
                  (set! result (call-with-values thunk (case-lambda [(one) one] [_ (void)])))
                  (set! failure #f))))))
  (unless (ends-within-a-second? worker)
    ;; Unlike a kill, a break leaves no hash table locked.
    (break-thread worker)
    (sync/timeout 0.1 worker))
  (custodian-shutdown-all custodian)
  (when failure
    (define so-far (current-progress))
    (set-progress-failures! so-far (cons (cons (progress-position so-far) failure) (progress-failures so-far))))
  result)

;; A second of processor time, within reason, so that a busy machine cuts nothing short.
(define (ends-within-a-second? worker)
  (define start (current-process-milliseconds))
  (for/or ([_ (in-range 40)] #:break (> (- (current-process-milliseconds) start) 1000))
    (sync/timeout 0.1 worker)))

#lang racket/base
;; Defines what build-module.rkt adds to a student's module. These are macros so that they mean the
;; same in every language, even one without `lambda`.

(provide runtime-module
         ttt:in-function ttt:record-position ttt:optional ttt:set-up
         ttt:define-cell-value ttt:hand-over
         ;; Some languages have no `require`, or one of their own.
         (rename-out [#%require ttt:require]))

(require (for-syntax racket/base) "handout.rkt" "optional.rkt" "problem.rkt" "progress.rkt")

;; This is the path of this file. The sandbox shares it, and all that it requires, with the host.
(define runtime-module (variable-reference->module-source (#%variable-reference)))

;; Errors at run time carry no line, so each function says where it is. problem.rkt reads the mark.
(define-syntax-rule (ttt:in-function name line expression)
  (with-continuation-mark running-function-key '#s(running-function name line) expression))

;; This comes before each top-level form that runs, so that a failure can be traced to its form.
(define-syntax-rule (ttt:record-position position)
  (record-position! position))

;; The expression may fail or run out of time, and the module goes on.
(define-syntax-rule (ttt:optional expression)
  (run-optional (λ () expression)))

;; The expression may fail too, but it has all the time for loading.
(define-syntax-rule (ttt:set-up expression)
  (run-set-up (λ () expression)))

;; This gives the handout's accessor a name in the student's module.
(define-syntax-rule (ttt:define-cell-value name)
  (define-syntax name (make-rename-transformer #'cell-value)))

;; In Beginning Student a function is no value, so the player is handed over as a call.
(define-syntax-rule (ttt:hand-over (parameter ...) call)
  (record-player-function! (λ (parameter ...) call)))

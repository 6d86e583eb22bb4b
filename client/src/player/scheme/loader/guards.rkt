#lang racket/base
;; Stops what a player may not do, with a message that a student understands.

(provide make-reporting-guard refusing-displays)

(require "problem.rkt")

;; Returns a security guard that raises an error for each forbidden act. It also gives the message
;; to `report`, since the student's code may catch the error.
(define (make-reporting-guard parent report)
  (define (forbid act)
    (define message (format "it tried to ~a, which a player may not do" act))
    (report message)
    (error message))
  (define (guard-file _who _path modes)
    (cond
      [(memq 'execute modes) (forbid "start a program")]
      [(or (memq 'write modes) (memq 'delete modes)) (forbid "write a file")]))
  (define (guard-network _who _host _port _role)
    (forbid "use the network"))
  (define (guard-link _who _path _target)
    (forbid "write a file"))
  (make-security-guard parent guard-file guard-network guard-link))

;; Wraps a module name resolver. Racket ends with "Gtk initialization failed" if the window system
;; is loaded.
(define (refusing-displays resolve)
  (case-lambda
    [(name namespace) (resolve name namespace)]
    [(path from stx load?)
     (when (and load? (window-system? (resolve path from stx #f)))
       (raise (make-problem "it uses a library that needs a display" #:kind 'needs-display)))
     (resolve path from stx load?)]))

(define (window-system? resolved-path)
  (regexp-match? #rx"mred[/\\]private[/\\]wx[/\\]" (format "~a" resolved-path)))

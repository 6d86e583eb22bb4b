#lang racket/base
;; Records what a student's module has done while it runs. The record is kept outside the sandbox,
;; so that it tells how far the module got even if the sandbox has died.

(provide make-progress current-progress
         progress-begun? progress-position progress-stops progress-player-function
         record-position! record-stop! record-player-function!
         stop-position stop-problem)

;; `position` is that of the top-level form that is running, or #f if none has begun.
;; `player-function` is #f until the module has run to its end.
(struct progress (position stops player-function) #:mutable)

;; A stop is optional code that failed, or that ran out of time.
(struct stop (position problem))

(define (make-progress)
  (define no-position #f)
  (define no-stops '())
  (define no-player-function #f)
  (progress no-position no-stops no-player-function))

;; Once a form has begun to run, the whole module has compiled.
(define (progress-begun? progress)
  (and (progress-position progress) #t))

(define current-progress (make-parameter #f))

(define (record-position! position)
  (set-progress-position! (current-progress) position))

(define (record-stop! problem)
  (define progress (current-progress))
  (define new-stop (stop (progress-position progress) problem))
  (set-progress-stops! progress (cons new-stop (progress-stops progress))))

(define (record-player-function! function)
  (set-progress-player-function! (current-progress) function))

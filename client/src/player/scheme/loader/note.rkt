#lang racket/base
;; A note tells the student what the host left out of the file, or added to it.

(provide make-note left-out-note notes->strings)

(require racket/list "syntax.rkt" "text.rkt")

(define most-notes 30)
(define longest-note 400)
(define longest-outline 40)

;; `line` is #f for what the host supplied, and for what DrRacket's header brought in.
(struct note (text line))

(define (make-note text #:line [line #f])
  (note text line))

(define (left-out-note stx #:because reason)
  (make-note (format "~a was left out: ~a" (outline stx) reason) #:line (syntax-line stx)))

;; Returns just enough to recognise the code by, such as "(define (main …) …)".
(define (outline stx)
  (cond
    [(and (starts-with? stx '(define)) (has-parts? stx #:at-least 2))
     (format "(define ~a …)" (outline (second (syntax-parts stx))))]
    [(head-symbol stx) (format "(~a …)" (head-symbol stx))]
    [else (shorten (format "~.s" (syntax->datum stx)) longest-outline)]))

;; The notes come in the order of their lines. If there are too many, a last one counts the rest.
(define (notes->strings notes)
  (define sorted (sort notes < #:key (λ (note) (or (note-line note) 0))))
  (define excess (- (length sorted) most-notes))
  (if (positive? excess)
      (append (map note->string (take sorted most-notes))
              (list (format "and ~a more" excess)))
      (map note->string sorted)))

(define (note->string note)
  (define text
    (if (note-line note)
        (format "line ~a: ~a" (note-line note) (note-text note))
        (note-text note)))
  (shorten text longest-note))

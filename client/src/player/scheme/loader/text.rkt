#lang racket/base
;; Keeps a student's text and values short enough to show in a message.

(provide shorten value->string)

(define longest-value 120)

(define (shorten text limit)
  (if (> (string-length text) limit)
      (string-append (substring text 0 limit) "…")
      text))

;; Mutable lists get parentheses, because that is how an R5RS student writes them.
(define (value->string value)
  (parameterize ([print-mpair-curly-braces #f]
                 [error-print-width longest-value])
    (format "~.s" value)))

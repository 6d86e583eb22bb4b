#lang racket/base
;; Turns WXME into plain text. DrRacket saves a file in that format if it has pictures or boxes.

(provide wxme? wxme->text)

(define (wxme? in)
  (regexp-match-peek #px#"^(#reader\\(lib\"read.ss\"\"wxme\"\\))?WXME\\d{4}" in))

;; The library is slow to load and runs readers that the file names, so it is loaded on demand,
;; in the sandbox. Its own text port would turn a picture into a dot, which does not read.
(define (wxme->text in)
  (define wxme-port->port (dynamic-require 'wxme 'wxme-port->port))
  (define text (open-output-bytes))
  (for ([item (in-port read-byte-or-special (wxme-port->port in))])
    (if (byte? item)
        (write-byte item text)
        (write-string (special->text item) text)))
  (open-input-bytes (get-output-bytes text)))

;; A special is a comment box, a number box such as a fraction, or a picture.
(define (special->text special)
  (define value (if (syntax? special) (syntax-e special) special))
  (cond
    [(special-comment? value) " "]
    [(number? value) (format " ~a " value)]
    [else " \"picture\" "]))

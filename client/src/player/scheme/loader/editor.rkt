#lang racket/base
;; DrRacket's editor format, WXME, in which it saves a file with pictures or boxes.

(provide editor-format? editor->text)

(define (editor-format? in)
  (regexp-match-peek #px#"^(#reader\\(lib\"read.ss\"\"wxme\"\\))?WXME\\d{4}" in))

;; The library is slow to load and runs readers that the file names, so it is
;; loaded on demand, in the sandbox. Its own text port would turn a picture into
;; a dot, which does not read.
(define (editor->text in)
  (define items ((dynamic-require 'wxme 'wxme-port->port) in))
  (define text (open-output-bytes))
  (for ([item (in-port read-byte-or-special items)])
    (if (byte? item)
        (write-byte item text)
        (write-string (special->text item) text)))
  (open-input-bytes (get-output-bytes text)))

(define (special->text special)
  (define value (if (syntax? special) (syntax-e special) special))
  (cond
    [(special-comment? value) " "]
    [(number? value) (format " ~a " value)]
    [else " \"picture\" "]))

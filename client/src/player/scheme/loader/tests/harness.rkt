#lang racket/base
;; Drives the host as ttt-client does, in this process.

(provide converse load-reply load-and-ask answer-to
         check-plays check-refused
         empty-board-request plays-centre drracket-header)

(require json racket/list racket/port rackunit "../main.rkt")

;; A request is nine cells and `me`.
(define empty-board-request "0000000001")
(define usual-request "1102000201")

;; Returns the host's reply to the file ada.rkt, and then its reply to each request.
(define (converse text requests #:seed [seed 1])
  (define (write-input)
    (define no-function-name "")
    (for-each write-field (list "ada.rkt" no-function-name "classic" (number->string seed) text))
    (for-each displayln requests))
  (define input (with-output-to-bytes write-input))
  (define output (with-output-to-bytes (λ () (with-input-from-bytes input main))))
  (map string->jsexpr (port->lines (open-input-bytes output))))

(define (write-field field)
  (define content (if (bytes? field) field (string->bytes/utf-8 field)))
  (displayln (bytes-length content))
  (write-bytes content))

(define (load-reply text)
  (first (converse text '())))

;; Returns the reply to a file that must load, and its answer to '((1 1 0) (2 0 0) (0 2 0)) and 1.
(define (load-and-ask text)
  (define replies (converse text (list usual-request)))
  (check-equal? (hash-ref (first replies) 'error #f) #f)
  (values (first replies) (second replies)))

(define (answer-to text)
  (define-values (_ready answer) (load-and-ask text))
  answer)

;; `notes` has a pattern for each of the notes, in order.
(define (check-plays text square #:language [language #rx""] #:notes [notes #f])
  (define-values (ready answer) (load-and-ask text))
  (check-equal? (hash-ref answer 'square answer) square)
  (check-regexp-match language (hash-ref ready 'language))
  (when notes
    (check-equal? (length (hash-ref ready 'notes)) (length notes) (format "~s" ready))
    (for-each check-regexp-match notes (hash-ref ready 'notes))))

(define (check-refused text pattern)
  (check-regexp-match pattern (hash-ref (load-reply text) 'error "it loaded")))

(define plays-centre "(define (ada-player board me) (list 1 1))\n")

;; Returns the three lines that DrRacket puts at the top of a file in a teaching language.
(define (drracket-header level #:teachpacks [teachpacks ""])
  (string-append ";; inserted by DrRacket\n;;\n"
                 (format "#reader(lib \"htdp-~a-reader.ss\" \"lang\")" level)
                 "((modname ada) (read-case-sensitive #t) "
                 (format "(teachpacks (~a)))\n" teachpacks)))

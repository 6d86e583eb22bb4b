#lang racket/base
;; Drives the loader as ttt-client does, in this process.

(provide converse answer-of check-plays check-refused plays-centre drracket)

(require json racket/port racket/string rackunit "../main.rkt")

;; The loader's replies to a file and to some requests.
(define (converse text requests #:seed [seed 1])
  (define input
    (with-output-to-bytes
     (λ ()
       (for ([field (list "ada.rkt" "" (number->string seed) text)])
         (define content (if (bytes? field) field (string->bytes/utf-8 field)))
         (displayln (bytes-length content))
         (write-bytes content))
       (for-each displayln requests))))
  (map string->jsexpr (string-split (with-output-to-string (λ () (with-input-from-bytes input main))) "\n")))

;; The reply to '((1 1 0) (2 0 0) (0 2 0)) and 1, and the reply to the file.
(define (answer-of text)
  (define replies (converse text '("1102000201")))
  (check-equal? (hash-ref (car replies) 'error #f) #f)
  (values (cadr replies) (car replies)))

(define (check-plays text square #:language [language #rx""] #:notes [notes #f])
  (define-values (answer ready) (answer-of text))
  (check-equal? (hash-ref answer 'square answer) square)
  (check-regexp-match language (hash-ref ready 'language))
  (when notes
    (check-equal? (length (hash-ref ready 'notes)) (length notes) (format "~s" ready))
    (for-each check-regexp-match notes (hash-ref ready 'notes))))

(define (check-refused text pattern)
  (check-regexp-match pattern (hash-ref (car (converse text '())) 'error "it loaded")))

(define plays-centre "(define (ada-player board me) (list 1 1))\n")

;; The three lines that DrRacket puts at the top of a file in a teaching language.
(define (drracket level [teachpacks ""])
  (format ";; inserted by DrRacket\n;;\n#reader(lib \"htdp-~a-reader.ss\" \"lang\")~a\n"
          level
          (format "((modname ada) (read-case-sensitive #t) (teachpacks (~a)))" teachpacks)))

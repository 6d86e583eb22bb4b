#lang racket/base
;; Decides which readers a file may name with #lang or #reader. A reader is code, so only known
;; ones are run.

(provide guard-reader)

(require "problem.rkt")

(define supported-languages
  (pregexp (string-append "^(racket|scheme)(/base|/gui|/gui/base)?$"
                          "|^(mzscheme|r5rs|plai|eopl)$"
                          "|^htdp/([bi]sl[+]?|asl)$")))

;; DrRacket's header for a teaching language names one of these.
(define teaching-readers #px"^[(]lib \"htdp-[a-z-]+-reader[.](ss|rkt)\" \"lang\"[)]$")

;; This is a `current-reader-guard`: it returns the reader's module path, or raises a problem.
(define (guard-reader module-path)
  (define reader (format "~s" module-path))
  (define language (reader->language reader))
  (unless (or (regexp-match? supported-languages language)
              (regexp-match? teaching-readers reader))
    (raise-problem
     (format "the language ~a is not supported; use racket, scheme, r5rs or a teaching language"
             language)))
  module-path)

;; For `#lang name`, Racket asks for (submod name reader), and then for name/lang/reader.
(define (reader->language reader)
  (define outside-submodule (regexp-replace #rx"^[(]submod (.*) reader[)]$" reader "\\1"))
  (regexp-replace #rx"/lang/reader$" outside-submodule ""))

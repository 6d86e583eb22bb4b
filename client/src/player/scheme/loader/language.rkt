#lang racket/base
;; The languages that a file may be written in.

(provide guard-reader without-display guess-languages language-name mutable-pairs?)

(require "problem.rkt")

(define known-readers
  (pregexp (string-append "^(racket|scheme)(/base|/gui|/gui/base)?$"
                          "|^(mzscheme|r5rs|plai|eopl)$"
                          "|^htdp/([bi]sl[+]?|asl)$")))

;; A `current-reader-guard`: a reader is code, so only known ones are run.
(define (guard-reader path)
  (define text (format "~s" path))
  (define name (regexp-replaces text '([#rx"^[(]submod (.*) reader[)]$" "\\1"] [#rx"/lang/reader$" ""])))
  (unless (or (regexp-match? known-readers name)
              (regexp-match? #px"^[(]lib \"htdp-[a-z-]+-reader[.](ss|rkt)\" \"lang\"[)]$" text))
    (raise-problem (format "the language ~a is not supported; use racket, scheme, r5rs or a teaching language" name)))
  path)

(define (without-display language)
  (case language
    [(racket/gui racket/gui/base) 'racket]
    [(scheme/gui scheme/gui/base) 'scheme]
    [else language]))

;; What to try, in order, for a file that names no language.
(define (guess-languages old-style?)
  (append (if old-style? '(r5rs) '())
          '(racket lang/plt-pretty-big-text lang/htdp-advanced)))

(define names
  '([#rx"htdp-beginner-abbr" "Beginning Student with List Abbreviations"]
    [#rx"htdp-beginner" "Beginning Student"]
    [#rx"htdp-intermediate-lambda" "Intermediate Student with lambda"]
    [#rx"htdp-intermediate" "Intermediate Student"]
    [#rx"htdp-advanced" "Advanced Student"]
    [#rx"pretty-big" "Pretty Big"]
    [#rx"r5rs" "R5RS"]))

;; What DrRacket calls the language with this module path.
(define (language-name language)
  (define text (format "~.s" language))
  (or (for/first ([entry (in-list names)] #:when (regexp-match? (car entry) text))
        (cadr entry))
      text))

(define (mutable-pairs? language)
  (equal? (language-name language) "R5RS"))

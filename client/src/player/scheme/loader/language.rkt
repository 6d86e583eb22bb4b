#lang racket/base
;; Describes the languages that a file may be written in, and how they differ.

(provide declared-language guess-languages describe-language
         language-module-path language-gui-left-out?
         language-mutable-pairs? language-quoted-lists?)

;; A dialect is a language that DrRacket has a name for. `pattern` finds it in a module path, which
;; may be spelled lang/htdp-beginner as well as (lib "htdp-beginner.ss" "lang").
(struct dialect (pattern name mutable-pairs? quoted-lists?))

(define (make-dialect pattern name
                      #:mutable-pairs? [mutable-pairs? #f]
                      #:quoted-lists? [quoted-lists? #t])
  (dialect pattern name mutable-pairs? quoted-lists?))

;; The first match counts, so the longer of two similar patterns comes first.
(define dialects
  (list (make-dialect #rx"htdp-beginner-abbr" "Beginning Student with List Abbreviations")
        (make-dialect #rx"htdp-beginner" "Beginning Student" #:quoted-lists? #f)
        (make-dialect #rx"htdp-intermediate-lambda" "Intermediate Student with lambda")
        (make-dialect #rx"htdp-intermediate" "Intermediate Student")
        (make-dialect #rx"htdp-advanced" "Advanced Student")
        (make-dialect #rx"pretty-big" "Pretty Big")
        (make-dialect #rx"r5rs" "R5RS" #:mutable-pairs? #t)))

;; Any other language, such as racket, goes by its module path.
(define (find-dialect module-path)
  (define written (format "~.s" module-path))
  (or (findf (λ (known) (regexp-match? (dialect-pattern known) written)) dialects)
      (make-dialect #f written)))

;; `module-path` is what the file is compiled in. `gui-left-out?` tells that the file asked for
;; the same language with windows, which need a display.
(struct language (module-path dialect guessed? gui-left-out?))

(define (make-language module-path #:guessed? [guessed? #f] #:gui-left-out? [gui-left-out? #f])
  (language module-path (find-dialect module-path) guessed? gui-left-out?))

;; Returns the language of a file whose header names `module-path`.
(define (declared-language module-path)
  (case module-path
    [(racket/gui racket/gui/base) (make-language 'racket #:gui-left-out? #t)]
    [(scheme/gui scheme/gui/base) (make-language 'scheme #:gui-left-out? #t)]
    [else (make-language module-path)]))

;; Returns the languages to try, in order, for a file without a header.
(define (guess-languages #:r5rs-first? r5rs-first?)
  (define usual '(racket lang/plt-pretty-big-text lang/htdp-advanced))
  (map (λ (module-path) (make-language module-path #:guessed? #t))
       (if r5rs-first? (cons 'r5rs usual) usual)))

(define (describe-language language)
  (define name (dialect-name (language-dialect language)))
  (if (language-guessed? language)
      (format "~a (the file names no language)" name)
      name))

(define (language-mutable-pairs? language)
  (dialect-mutable-pairs? (language-dialect language)))

(define (language-quoted-lists? language)
  (dialect-quoted-lists? (language-dialect language)))

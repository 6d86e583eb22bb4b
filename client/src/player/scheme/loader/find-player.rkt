#lang racket/base
;; Finds the student's player among the functions of a file.

(provide find-player)

(require racket/list racket/string
         "dependencies.rkt" "form.rkt" "handout.rkt" "problem.rkt" "syntax.rkt" "text.rkt")

(define longest-listing 300)

;; Returns the name of the function to grade, or raises a problem that says what to do.
;; `function-name` is the string that the teacher gave, or #f.
(define (find-player forms #:file-name file-name #:function-name function-name)
  (if function-name
      (find-named-function forms function-name)
      (find-id-player forms file-name)))

;; An exact match wins, but a file in R5RS style has been read in lower case.
(define (find-named-function forms function-name)
  (define names (filter-map form-name forms))
  (or (findf (λ (name) (string=? (symbol->string name) function-name)) names)
      (findf (λ (name) (string-ci=? (symbol->string name) function-name)) names)
      (raise-problem (format "it does not define ~a" function-name) #:kind 'no-player)))

(define (find-id-player forms file-name)
  (define candidates (filter could-be-player? forms))
  (define best
    (let* ([best (prefer (λ (form) (id-in-file-name? form file-name)) candidates)]
           [best (prefer (λ (form) (not (used-by-another? form candidates forms))) best)])
      (prefer takes-two-arguments? best)))
  (define names (remove-duplicates (map form-name best)))
  (cond
    [(empty? names) (raise-no-player forms file-name)]
    [(= (length names) 1) (first names)]
    [else
     (raise-problem (format "any of ~a could be the player; choose one, as in \"~a:~a\""
                            (list-names names) file-name (first names)))]))

;; Keeps the candidates that are `better?`, unless none is.
(define (prefer better? candidates)
  (define better (filter better? candidates))
  (if (empty? better) candidates better))

(define (could-be-player? form)
  (and (student-id form)
       (or (takes-two-arguments? form) (computed-variable? form))))

;; Returns the "ada" of a definition of ada-player, or #f for any other form.
(define (student-id form)
  (define name (form-name form))
  (define found
    (and (definition-form? form)
         (not (sample-player? name))
         (regexp-match #rx"^(?i:(.+)-player)$" (symbol->string name))))
  (and found (second found)))

;; Further parameters must be optional, as in (ada-player board me [depth 4]).
(define (takes-two-arguments? form)
  (define parameters (form-parameters form))
  (and (list? parameters)
       (>= (length parameters) 2)
       (not (ormap symbol? (drop parameters 2)))))

;; Unlike a constant, the value of (define ada-player (searcher 4)) may be a function.
(define (computed-variable? form)
  (and (variable-form? form)
       (computed? (last (syntax-parts (form-syntax form))))))

(define (computed? expression)
  (define head (head-symbol expression))
  (or (identifier? expression)
      (and head (not (eq? head 'quote)))))

;; The id must be a word of its own: "bob" is in "Bob, B_123.scm" but not in "bobby.rkt".
(define (id-in-file-name? form file-name)
  (define id (regexp-quote (string-foldcase (student-id form))))
  (define id-as-word (pregexp (format "(^|\\P{L})~a($|[^[:alnum:]])" id)))
  (regexp-match? id-as-word (string-foldcase file-name)))

;; A candidate that another one calls is likely a helper, such as count-player.
(define (used-by-another? candidate candidates forms)
  (define used? (used-predicate (remq candidate candidates) forms))
  (used? candidate))

(define (raise-no-player forms file-name)
  (define (meant-as-player? form)
    (and (function-form? form) (student-id form) (id-in-file-name? form file-name)))
  (define meant (findf meant-as-player? forms))
  (define others (filter takes-two-arguments? forms))
  (define no-player "it defines no (ID-player board me) of its own")
  (cond
    [meant
     (raise-problem (format "~a must take two parameters, board and me" (form-name meant))
                    #:line (form-line meant))]
    [(empty? others) (raise-problem no-player #:kind 'no-player)]
    [else
     (raise-problem (format "~a, only ~a; to grade one of those, name it, as in \"~a:~a\""
                            no-player
                            (list-names (map form-name others))
                            file-name
                            (form-name (likeliest-player others forms)))
                    #:kind 'no-player)]))

;; That is the function which calls the most others. Among equals it is the last.
(define (likeliest-player candidates forms)
  (define (forms-used candidate)
    (count (used-predicate (list candidate) forms) forms))
  (argmax forms-used (reverse candidates)))

(define (list-names names)
  (shorten (string-join (map symbol->string names) ", ") longest-listing))

#lang racket/base
;; Finds the student's player among the functions of a file.

(provide find-player)

(require racket/list racket/string
         "dependencies.rkt" "form.rkt" "handout.rkt" "problem.rkt" "syntax.rkt" "text.rkt"
         "variant.rkt")

(define longest-listing 300)

;; Returns the name of the function to grade, or raises a problem that says what to do.
;; `function-name` is the string that the teacher gave, or #f.
(define (find-player forms #:file-name file-name #:function-name function-name #:variant variant)
  (define name
    (if function-name
        (find-named-function forms function-name)
        (find-unnamed-player forms file-name variant)))
  (when (ultimate? variant)
    (refuse-too-few-parameters name forms variant))
  name)

;; A player for the classic game would otherwise crash at each move, with a less helpful error.
(define (refuse-too-few-parameters name forms variant)
  (define form (findf (λ (form) (eq? (form-name form) name)) (reverse forms)))
  (define parameters (form-parameters form))
  (when (and (list? parameters) (< (length parameters) (variant-arity variant)))
    (raise-wrong-parameters form variant)))

(define (raise-wrong-parameters form variant)
  (raise-problem (format "~a must take ~a" (form-name form) (describe-parameters variant))
                 #:line (form-line form)))

;; An exact match wins, but a file in R5RS style has been read in lower case.
(define (find-named-function forms function-name)
  (define names (filter-map form-name forms))
  (or (findf (λ (name) (string=? (symbol->string name) function-name)) names)
      (findf (λ (name) (string-ci=? (symbol->string name) function-name)) names)
      (raise-problem (format "it does not define ~a" function-name) #:kind 'no-player)))

(define (find-unnamed-player forms file-name variant)
  (define candidates (possible-players forms variant))
  (define best
    (let* ([best (prefer (λ (form) (id-in-file-name? form file-name)) candidates)]
           [best (prefer (λ (form) (not (used-by-another? form candidates forms))) best)])
      (prefer (λ (form) (takes-arguments? form variant)) best)))
  (define names (remove-duplicates (map form-name best)))
  (cond
    [(empty? names) (raise-no-player forms file-name variant)]
    [(= (length names) 1) (first names)]
    [else
     (raise-problem (format "any of ~a could be the player; choose one, as in \"~a:~a\""
                            (list-names names) file-name (first names)))]))

;; Keeps the candidates that are `better?`, unless none is.
(define (prefer better? candidates)
  (define better (filter better? candidates))
  (if (empty? better) candidates better))

;; Ultimate has no handout that asks for an ID-player, so there any name will do.
(define (possible-players forms variant)
  (define (id-player? form)
    (and (student-id form)
         (or (takes-arguments? form variant) (computed-variable? form))))
  (define functions (filter function-form? forms))
  (define (outermost-player? form)
    (and (takes-arguments? form variant)
         (or (memq 'legal (form-parameters form))
             (not (used-by-another? form functions forms)))))
  (define id-players (filter id-player? forms))
  (if (and (empty? id-players) (ultimate? variant))
      (filter outermost-player? functions)
      id-players))

;; Returns the "ada" of a definition of ada-player, or #f for any other form.
(define (student-id form)
  (define name (form-name form))
  (define found
    (and (definition-form? form)
         (not (sample-player? name))
         (regexp-match #rx"^(?i:(.+)-player)$" (symbol->string name))))
  (and found (second found)))

;; Further parameters must be optional, as in (ada-player board me [depth 4]).
(define (takes-arguments? form variant)
  (define parameters (form-parameters form))
  (define arity (variant-arity variant))
  (and (list? parameters)
       (>= (length parameters) arity)
       (not (ormap symbol? (drop parameters arity)))))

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
  (define name (or (student-id form) (symbol->string (form-name form))))
  (define id (regexp-quote (string-foldcase name)))
  (define id-as-word (pregexp (format "(^|\\P{L})~a($|[^[:alnum:]])" id)))
  (regexp-match? id-as-word (string-foldcase file-name)))

;; A candidate that another one calls is likely a helper, such as count-player.
(define (used-by-another? candidate candidates forms)
  (define used? (used-predicate (remq candidate candidates) forms))
  (used? candidate))

(define (raise-no-player forms file-name variant)
  (define (meant-as-player? form)
    (and (function-form? form) (student-id form) (id-in-file-name? form file-name)))
  (define meant (findf meant-as-player? forms))
  (define others (filter (λ (form) (takes-arguments? form variant)) forms))
  (define no-player
    (format "it defines no ~a of its own" (cons 'ID-player (variant-parameters variant))))
  (cond
    [meant (raise-wrong-parameters meant variant)]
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

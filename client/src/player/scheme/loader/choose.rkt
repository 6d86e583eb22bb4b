#lang racket/base
;; Finds the student's player among the functions of a file.

(provide choose-player samples)

(require racket/list racket/string "dependencies.rkt" "form.rkt" "syntax.rkt" "problem.rkt" "text.rkt")

;; The handout's own players, which students copy.
(define samples '(stupid-player random-player))

;; The name of the function to grade: `wanted`, if the teacher named one.
(define (choose-player forms file wanted)
  (if wanted (find-named forms wanted) (find-own forms file)))

(define (find-named forms wanted)
  (define names (filter-map form-name forms))
  (or (findf (λ (name) (string=? (symbol->string name) wanted)) names)
      (findf (λ (name) (string-ci=? (symbol->string name) wanted)) names)
      (raise-problem (format "it does not define ~a" wanted))))

(define (find-own forms file)
  (define named (filter (λ (f) (and (definition-form? f) (student-id f))) forms))
  (define candidates (filter (λ (f) (or (takes-two? f) (computed? f))) named))
  (define (outermost? f)
    (for/and ([other (in-list candidates)] #:unless (eq? other f))
      (not ((used-by (list other) forms) f))))
  (define best
    (for/fold ([left candidates])
              ([better? (list (λ (f) (word-of? (student-id f) file)) outermost? takes-two?)])
      (if (ormap better? left) (filter better? left) left)))
  (define names (remove-duplicates (map form-name best)))
  (cond
    [(= (length names) 1) (car names)]
    [(pair? names)
     (raise-problem (format "any of ~a could be the player; choose one, as in \"~a:~a\"" (listing names) file (car names)))]
    [else (refuse-for-none forms named file)]))

(define (refuse-for-none forms named file)
  (define misshapen (findf (λ (f) (and (form-parameters f) (word-of? (student-id f) file))) named))
  (define others (map form-name (filter takes-two? forms)))
  (define missing "it defines no (ID-player board me) of its own")
  (cond
    [misshapen
     (raise-problem #:line (form-line misshapen) (format "~a must take two parameters, board and me" (form-name misshapen)))]
    [(pair? others)
     (raise-problem (format "~a, only ~a; to grade one of those, name it, as in \"~a:~a\""
             missing (listing others) file (last others)))]
    [else (raise-problem missing)]))

(define (student-id f)
  (define found (regexp-match #rx"^(?i:(.+)-player)$" (symbol->string (form-name f))))
  (and found (not (memq (form-name f) samples)) (cadr found)))

(define (takes-two? f)
  (define parameters (form-parameters f))
  (and (list? parameters)
       (>= (length parameters) 2)
       (not (ormap symbol? (cddr parameters)))))

;; As in (define ada-player (searcher 4)): it may be a function, unlike a constant.
(define (computed? f)
  (and (eq? (form-kind f) 'variable)
       (let ([value (last (syntax-parts (form-syntax f)))])
         (or (identifier? value) (and (head-symbol value) (not (eq? (head-symbol value) 'quote)))))))

(define (word-of? id file)
  (regexp-match? (pregexp (format "(^|\\P{L})~a($|[^[:alnum:]])" (regexp-quote (string-foldcase id))))
                 (string-foldcase file)))

(define (listing names)
  (shorten (string-join (map symbol->string names) ", ") 300))

#lang racket/base
;; Leaves out what grading does not need and cannot run, and keeps a note of each omission.

(provide (struct-out draft) (struct-out note) source->draft leave-out without-missing-handout)

(require racket/list "choose.rkt" "dependencies.rkt" "form.rkt" "syntax.rkt" "language.rkt" "problem.rkt" "read.rkt" "text.rkt")

;; `drew?` tells that a library was taken away, so that code which used it will not compile.
(struct draft (forms notes drew?))

;; `line` is #f for what DrRacket's header brought in.
(struct note (line text))

(define (source->draft src)
  (define all (syntax->forms (source-body src)))
  (define outside
    (for/list ([stx (in-list (source-outside-module src))])
      (left-out stx "it is outside the module")))
  (define windowed? (and (source-language src) (language-gui-left-out? (source-language src))))
  (define tidied (without-displays (without-tests (draft all outside windowed?))))
  (if (source-language src) tidied (as-in-a-repl tidied)))

(define (left-out stx reason)
  (note (syntax-line stx) (format "~a was left out: ~a" (sketch stx) reason)))

(define (sketch stx)
  (define items (syntax-parts stx))
  (cond
    [(and (eq? (head-symbol stx) 'define) (pair? (cdr items)))
     (format "(define ~a …)" (sketch (cadr items)))]
    [(head-symbol stx) (format "(~a …)" (head-symbol stx))]
    [else (shorten (format "~.s" (syntax->datum stx)) 40)]))

(define (remove-forms d unwanted? reason)
  (define-values (gone kept) (partition unwanted? (draft-forms d)))
  (struct-copy draft d
               [forms kept]
               [notes (append (map (λ (f) (left-out (form-syntax f) reason)) gone) (draft-notes d))]))

;; Removes these forms, and all that cannot do without them.
(define (leave-out d roots reason)
  (define user? (users-of roots (draft-forms d)))
  (remove-forms (remove-forms d (λ (f) (memq f roots)) reason)
                user?
                "it uses code that was left out"))

(define (without-tests d)
  (define (test? f)
    (define name (head-symbol (form-syntax f)))
    (and name
         (regexp-match? #rx"^check($|-)|^module[+*]$" (symbol->string name))
         (not (defines? (draft-forms d) name))))
  (remove-forms (remove-forms d test? "grading runs no tests")
                (λ (f) (memq (head-symbol (form-syntax f)) '(provide #%provide)))
                "grading does not need it"))

;; The handout shows calls of functions that only the teacher has.
(define (without-missing-handout d needed?)
  (for/fold ([d d]) ([name (in-list (cons 'play-game samples))] #:unless (defines? (draft-forms d) name))
    (leave-out d
               (filter (λ (f) (and (mentions? f name) (not (needed? f)))) (draft-forms d))
               (format "~a is not defined in the file" name))))

(define (without-displays d)
  (for/fold ([d d]) ([f (in-list (draft-forms d))] #:when (memq (head-symbol (form-syntax f)) '(require #%require)))
    (define stx (form-syntax f))
    (define-values (gone kept) (partition needs-display? (cdr (syntax-parts stx))))
    (for-each refuse-neighbour kept)
    ;; An empty `require` is an error in the teaching languages.
    (define rest (if (null? kept) '() (syntax->forms (list (replace-parts stx (cons (car (syntax-parts stx)) kept))))))
    (draft (append-map (λ (other) (if (eq? other f) rest (list other))) (draft-forms d))
           (append (for/list ([spec (in-list gone)])
                     (note (form-line f) (format "the library ~a was left out: it needs a display" (library spec))))
                   (draft-notes d))
           (or (draft-drew? d) (pair? gone)))))

(define (module-path-of spec)
  (define items (syntax-parts spec))
  (case (and (>= (length items) 2) (head-symbol spec))
    [(only-in except-in rename-in only all-except rename) (module-path-of (cadr items))]
    [(prefix-in prefix) (module-path-of (last items))]
    [else (syntax->datum spec)]))

;; One spelling for 2htdp/image and (lib "image.rkt" "teachpack" "2htdp").
(define (library spec)
  (define path (module-path-of spec))
  (define spelled
    (if (and (module-path? path) (pair? path) (eq? (car path) 'lib))
        (apply string-append (add-between (append (cddr path) (list (cadr path))) "/"))
        (format "~.s" path)))
  (regexp-replace* #rx"^teachpack/|[.](rkt|ss)$" spelled ""))

(define display-libraries
  (pregexp (string-append "^(2htdp/universe|htdp/(draw|big-draw|gui|image|world)"
                          "|(racket|scheme|rackunit)/gui(/base)?|mred(/mred)?"
                          "|graphics/.*|plot|picturing-programs.*)$")))

(define (needs-display? spec)
  (regexp-match? display-libraries (library spec)))

(define (refuse-neighbour spec)
  (define path (module-path-of spec))
  (define file (if (and (module-path? path) (pair? path) (eq? (car path) 'file)) (cadr path) path))
  (when (string? file)
    (raise-problem #:line (syntax-line spec)
                   (format "it requires ~.s, but a player is loaded from one file alone: move that code into this one" file))))

;; A file without a header was written for a REPL, where a name may be defined again.
(define (as-in-a-repl d)
  (define definitions (make-hasheq))
  (for ([f (in-list (draft-forms d))] #:when (definition-form? f))
    (hash-update! definitions (form-name f) (λ (earlier) (cons f earlier)) '()))
  (for/fold ([forms '()] [notes (draft-notes d)] #:result (draft (reverse forms) notes (draft-drew? d)))
            ([f (in-list (draft-forms d))])
    (define all (if (definition-form? f) (hash-ref definitions (form-name f)) (list f)))
    (define earliest? (eq? f (last all)))
    (cond
      [(andmap (λ (each) (eq? (form-kind each) 'variable)) all)
       (values (cons (if earliest? f (as-assignment f)) forms) notes)]
      [else
       ;; The last one takes the place of the first, which the code between may call.
       (values (if earliest? (cons (car all) forms) forms)
               (if (eq? f (car all))
                   notes
                   (cons (left-out (form-syntax f) "it is defined again further down") notes)))])))

(define (as-assignment f)
  (define stx (form-syntax f))
  (form-with-syntax f (replace-parts stx (cons 'set! (cdr (syntax-parts stx))))))

#lang racket/base
;; Checks what a file requires. A spec is one item of a require, such as 2htdp/image or
;; (only-in racket/list first).

(provide refuse-other-files required-libraries without-display-libraries)

(require racket/list racket/string
         "form.rkt" "note.rkt" "problem.rkt" "submission.rkt" "syntax.rkt")

;; Raises a problem if the submission requires another file.
(define (refuse-other-files submission)
  (for-each refuse-other-file (append-map require-specs (require-forms submission))))

;; Returns the module path of each library that the submission requires.
(define (required-libraries submission)
  (define specs (append-map require-specs (require-forms submission)))
  (filter module-path? (map spec->module-path specs)))

;; Leaves out the libraries that are known to need a display, and those with the paths `found`.
(define (without-display-libraries submission #:found [found '()])
  (define (needs-display? spec)
    (or (regexp-match? display-libraries (library-name spec))
        (member (spec->module-path spec) found)))
  (for/fold ([remaining submission])
            ([form (in-list (require-forms submission))])
    (without-display-specs remaining form needs-display?)))

(define (require-forms submission)
  (filter require-form? (submission-forms submission)))

(define (require-specs form)
  (rest (syntax-parts (form-syntax form))))

(define (refuse-other-file spec)
  (define file (required-file spec))
  (when file
    (define advice "a player is loaded from one file alone: move that code into this one")
    (raise-problem (format "it requires ~.s, but ~a" file advice) #:line (syntax-line spec))))

(define (without-display-specs submission form needs-display?)
  (define-values (unwanted kept) (partition needs-display? (require-specs form)))
  (define (display-note spec)
    (make-note (format "the library ~a was left out: it needs a display" (library-name spec))
               #:line (form-line form)))
  (define changed (replace-specs submission form kept))
  (if (empty? unwanted)
      changed
      (with-library-left-out (with-notes changed (map display-note unwanted)))))

;; An empty `require` is an error in the teaching languages, so the form goes with its last spec.
(define (replace-specs submission form specs)
  (define stx (form-syntax form))
  (define head (first (syntax-parts stx)))
  (define replacement
    (if (empty? specs)
        '()
        (syntax->forms (list (replace-parts stx (cons head specs))))))
  (define (replace other)
    (if (eq? other form) replacement (list other)))
  (with-forms submission (append-map replace (submission-forms submission))))

;; These are the usual ones. To find out by loading one takes about a second.
(define display-libraries
  (pregexp (string-append "^(2htdp/universe|htdp/(draw|big-draw|gui|image|world)"
                          "|(racket|scheme|rackunit)/gui(/base)?|mred(/mred)?"
                          "|graphics/.*|plot|picturing-programs.*)$")))

;; This gives one spelling for 2htdp/image and (lib "image.rkt" "teachpack" "2htdp").
(define (library-name spec)
  (define path (spec->module-path spec))
  (define spelled
    (cond
      [(module-path-of-kind? path 'lib)
       (define file (second path))
       (define folders (drop path 2))
       (string-join (append folders (list file)) "/")]
      [else (format "~.s" path)]))
  (regexp-replace* #rx"^teachpack/|[.](rkt|ss)$" spelled ""))

;; Returns the "util.rkt" of "util.rkt" or (file "util.rkt"), or #f for a library.
(define (required-file spec)
  (define path (spec->module-path spec))
  (cond
    [(string? path) path]
    [(module-path-of-kind? path 'file) (second path)]
    [else #f]))

(define (module-path-of-kind? path kind)
  (and (module-path? path)
       (pair? path)
       (eq? (first path) kind)))

(define (spec->module-path spec)
  (cond
    [(not (has-parts? spec #:at-least 2)) (syntax->datum spec)]
    [(starts-with? spec '(only-in except-in rename-in only all-except rename))
     (spec->module-path (second (syntax-parts spec)))]
    [(starts-with? spec '(prefix-in prefix))
     (spec->module-path (last (syntax-parts spec)))]
    [else (syntax->datum spec)]))

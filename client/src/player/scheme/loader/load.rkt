#lang racket/base
;; From a file's text to its player, ready to be asked.

(provide (struct-out loaded) load-player)

(require racket/list
         "assemble.rkt" "find-player.rkt" "handout.rkt" "note.rkt" "dependencies.rkt" "form.rkt" "syntax.rkt" "language.rkt" "problem.rkt"
         "sandbox.rkt" "read.rkt" "support.rkt" "prepare.rkt" "submission.rkt")

(struct loaded (sandbox name function language notes))

(define reading-seconds 90)
(define running-seconds 30)

;; Raises a `problem` if the file does not load. `wanted` is a function's name, or #f.
(define (load-player text file wanted seed)
  (define sandbox (make-sandbox seed))
  (define (living-sandbox)
    (unless (sandbox-alive? sandbox) (set! sandbox (make-sandbox seed)))
    sandbox)
  (define src (or-raise (run-inside sandbox (λ () (read-source text)) #:seconds reading-seconds)))
  (define whole (source->submission src))
  (define name (find-player (submission-forms whole) #:file-name file #:function-name wanted))
  (define start (without-missing-handout whole name))
  (define (try language spare?)
    (load-as living-sandbox language start name spare?))
  (or-raise (if (source-language src)
                (try (source-language src) spare-if-declared?)
                (try-each try (guess-languages #:r5rs-first? (source-r5rs-style? src))))))

(define (or-raise result)
  (if (problem? result) (raise result) result))

;; A language that fits all the code that runs is better than one that fits once some is
;; left out. If none fits, the first one's complaint is the likeliest to make sense.
(define (try-each try languages)
  (define (first-fit spare?)
    (for/fold ([best #f]) ([language (in-list languages)])
      #:break (and best (not (compile-problem? best)))
      (define result (try language spare?))
      (if (and best (compile-problem? result)) best result)))
  (define strict (first-fit never-run?))
  (if (compile-problem? strict) (first-fit (λ (_f _d) #t)) strict))

(define (never-run? f d)
  (define run (filter (λ (each) (not (eq? (form-kind each) 'function))) (submission-forms d)))
  (not ((used-by run (submission-forms d)) f)))

;; A definition that does not compile would stop the file in DrRacket too, unless the
;; loader took its library away or it is the handout's. Signatures need a recent Racket.
(define (spare-if-declared? f d)
  (or (eq? (form-kind f) 'expression)
      (eq? (head-symbol (form-syntax f)) ':)
      (submission-library-left-out? d)
      (sample-player? (form-name f))))

;; Compiles and runs the submission, again and again without each form that is in the way and
;; that `spare?` lets go. Gives a `loaded` or a problem.
(define (load-as living-sandbox language d name spare?)
  (define sandbox (living-sandbox))
  (define forms (submission-forms d))
  (define needed? (needed-by name forms))
  (define so-far (progress #f '() #f))
  (define failure (run-inside sandbox
                              (λ () (run-module (assemble (language-module-path language) forms name needed?) so-far))
                              #:seconds running-seconds))
  (cond
    [(not (problem? failure))
     (define stopped
       (for/list ([entry (in-list (progress-failures so-far))])
         (make-note #:line (form-line (form-at (car entry) forms))
               (format "this code was stopped: ~a" (problem-text (cdr entry))))))
     (take-printed! sandbox)
     (take-offence! sandbox)
     (loaded sandbox name (progress-player so-far) language
             (append stopped (cell-value-notes forms) (submission-notes d)))]
    [else
     (define ran-to (progress-position so-far))
     (define culprit (form-at (or ran-to (problem-position failure)) forms))
     (if (and culprit (not (needed? culprit)) (or ran-to (spare? culprit d)))
         (load-as living-sandbox language (leave-out-with-users d (λ (f) (eq? f culprit)) #:because (problem-text failure)) name spare?)
         (problem-with-default-line failure (and culprit (form-line culprit))))]))

(define (cell-value-notes forms)
  (if (and (ormap (λ (f) (mentions? f 'cell-value)) forms) (not (defines? forms 'cell-value)))
      (list (make-note "the handout's (cell-value row col board) was supplied"))
      '()))

(define (run-module module so-far)
  (parameterize ([current-progress so-far] [current-print void])
    (eval-syntax module)
    (dynamic-require `',(syntax-e (cadr (syntax-parts module))) #f)))

(define (form-at position forms)
  (define before (filter (λ (f) (and position (form-position f) (<= (form-position f) position))) forms))
  (and (pair? before) (argmax form-position before)))

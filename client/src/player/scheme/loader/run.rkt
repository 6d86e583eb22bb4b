#lang racket/base
;; Compiles and runs a submission in one language, and leaves out the forms that are in the way.

(provide run-submission)

(require racket/list
         "build-module.rkt" "dependencies.rkt" "form.rkt" "language.rkt" "leniency.rkt" "note.rkt"
         "player.rkt" "problem.rkt" "progress.rkt" "requires.rkt" "sandbox.rkt" "submission.rkt")

(define running-seconds 30)

;; Returns a player, or raises a problem. After a failure it tries again without the form at fault,
;; unless the player needs that form. If the form failed to compile, `leniency` has a say too: see
;; leniency.rkt.
(define (run-submission submission
                        #:sandbox sandbox
                        #:player-name player-name
                        #:variant variant
                        #:language language
                        #:leniency leniency)
  (define (try submission)
    (define progress (make-progress))
    (define (compile-and-run)
      (run-module (submission-forms submission) progress
                  #:language language
                  #:player-name player-name
                  #:variant variant))
    (define (try-again problem)
      (try (if (eq? (problem-kind problem) 'needs-display)
               (without-libraries-at-fault submission problem)
               (without-form-at-fault submission progress problem))))
    (restart-if-dead! sandbox)
    (with-handlers* ([problem? try-again])
      (run-in-sandbox sandbox compile-and-run #:loading-seconds running-seconds)
      (finish submission progress)))

  ;; The problem does not say which library it came from, so each is tried by itself.
  (define (without-libraries-at-fault submission problem)
    (define (needs-display? library)
      (define (load-library) (dynamic-require library #f))
      (restart-if-dead! sandbox)
      (with-handlers ([problem? (λ (problem) (eq? (problem-kind problem) 'needs-display))])
        (run-in-sandbox sandbox load-library #:loading-seconds running-seconds)
        #f))
    (define found (filter needs-display? (required-libraries submission)))
    (when (empty? found)
      (raise problem))
    (without-display-libraries submission #:found found))

  ;; Raises the problem if no form is at fault, or if that form has to stay.
  (define (without-form-at-fault submission progress problem)
    (define forms (submission-forms submission))
    (define needed? (needed-predicate player-name forms))
    (define failed-while-running? (progress-begun? progress))
    (define position
      (if failed-while-running? (progress-position progress) (problem-position problem)))
    (define at-fault (form-at position forms))
    (define (may-leave-out? form)
      (and (not (needed? form))
           (or failed-while-running?
               (may-leave-out-uncompilable? form submission #:leniency leniency))))
    (cond
      [(not at-fault) (raise problem)]
      [(may-leave-out? at-fault)
       (leave-out-with-users submission
                             (λ (form) (eq? form at-fault))
                             #:because (problem-text problem))]
      [else (raise (problem-with-default-line problem (form-line at-fault)))]))

  (define (finish submission progress)
    ;; What the file printed or tried while it loaded does not count against its first move.
    (take-printed! sandbox)
    (take-violation! sandbox)
    (make-player #:name player-name
                 #:function (progress-player-function progress)
                 #:language language
                 #:notes (all-notes submission progress)
                 #:sandbox sandbox))

  (try submission))

;; Each try declares a module of a new name, since the sandbox keeps those of earlier tries.
(define (run-module forms progress #:language language #:player-name player-name #:variant variant)
  (define name (gensym 'submission))
  (define module
    (build-module forms
                  #:name name
                  #:language (language-module-path language)
                  #:player-name player-name
                  #:variant variant))
  (parameterize ([current-progress progress]
                 [current-print void])
    (eval-syntax module)
    (dynamic-require `(quote ,name) #f)))

;; Returns the last form that starts at or before `position`, or #f. `position` may be #f.
(define (form-at position forms)
  (define (starts-by-then? form)
    (and position (form-position form) (<= (form-position form) position)))
  (define earlier (filter starts-by-then? forms))
  (and (not (empty? earlier))
       (argmax form-position earlier)))

(define (all-notes submission progress)
  (define forms (submission-forms submission))
  (define (stop-note stop)
    (make-note (format "this code was stopped: ~a" (problem-text (stop-problem stop)))
               #:line (form-line (form-at (stop-position stop) forms))))
  (append (map stop-note (progress-stops progress))
          (cell-value-notes forms)
          (submission-notes submission)))

(define (cell-value-notes forms)
  (define used? (ormap (λ (form) (mentions? form 'cell-value)) forms))
  (if (and used? (supplies-cell-value? forms))
      (list (make-note "the handout's (cell-value row col board) was supplied"))
      '()))

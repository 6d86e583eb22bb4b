#lang at-exp racket/base
;; Files load in whatever language they name, or in one that fits.

(require racket/file racket/format racket/list racket/runtime-path rackunit "harness.rkt")

(define-runtime-path boxes "../../../../../tests/fixtures/boxes.wxme")

(define uses-cell-value "(define (ada-player board me) (list (cell-value 2 1 board) me))\n")

(test-case "every way to name a language, with the handout's cell-value"
  (for ([header (list "#lang racket\n" "; Ada\n#| hw 5 |#\n#lang scheme\n" "#lang racket/base\n"
                      "#lang r5rs\n" "#lang racket/gui\n" "#lang htdp/isl+\n"
                      (drracket-header "beginner"))])
    (check-plays (~a header uses-cell-value) '(2 1)))
  (check-plays (~a "(module hw mzscheme " uses-cell-value ")\n(require 'hw)")
               '(2 1) #:language #rx"mzscheme"))

(test-case "a student's own cell-value may take its arguments in another order"
  (check-plays @~a{@(drracket-header "beginner")
                   (define (cell-value b c r) (list-ref (list-ref b r) c))
                   (define ada-player (lambda (b me) (list (cell-value b 1 2) 0)))}
               '(2 0) #:language #rx"Beginning Student"))

(test-case "a file without a header gets the first language that fits"
  (check-plays "(define (ada-player b me) (local [(define r (first (first b)))] (list r r)))"
               '(1 1) #:language #rx"^racket")
  (check-plays @~a{(define row 0)
                   (if #t (set! row 2))
                   (define (ada-player b me) (list row 0))}
               '(2 0) #:language #rx"Pretty Big")
  (check-plays "(define (ada-player b me) (list (if (false? (member? 5 b)) 1 0) 0))"
               '(1 0) #:language #rx"Advanced")
  (check-plays "(DEFINE (ADA-PLAYER B ME) (List 0 me))" '(0 1) #:language #rx"R5RS"))

(test-case "only Beginning Student has no quoted lists"
  (define (quoted-lists? header)
    (hash-ref (load-reply (~a header plays-centre)) 'quoted_lists))
  (for ([header (list (drracket-header "beginner") "#lang htdp/bsl\n")])
    (check-eq? (quoted-lists? header) #f header))
  (for ([header (list (drracket-header "beginner-abbr") "#lang r5rs\n" "#lang racket/base\n" "")])
    (check-eq? (quoted-lists? header) #t header)))

(test-case "an R5RS player gets a fresh mutable board for each move"
  (define replies
    (converse "(define (ada-player b me) (let ((was (caar b))) (set-car! (car b) 2) (list was 0)))"
              (list empty-board-request empty-board-request)))
  (check-equal? (map (λ (reply) (hash-ref reply 'square)) (rest replies)) '((0 0) (0 0))))

(test-case "pictures, comment boxes and number boxes"
  (check-plays (file->bytes boxes) '(1 2)))

(test-case "a file that does not load gets its line and the cause"
  (check-refused "\n(define (ada-player b me)\n  (list 1 1)\n\n(define x 1)"
                 #rx"^ada.rkt:2: expected a `[)]`")
  (check-refused "#lang racket/base\n(define (ada-player b me)\n  (lsit 1 1))"
                 #rx"^ada.rkt:3: lsit: unbound")
  (check-refused "(define (ada-player b me)\n  (lsit 1 1))" #rx"^ada.rkt:2: lsit: unbound")
  (check-refused "#lang racket/base\n\n(define r (car '()))\n(define (ada-player b me) r)"
                 #rx"^ada.rkt:3: car:")
  (check-refused (~a "#lang racket/base\n(define (unused) (lsit))\n" plays-centre)
                 #rx"^ada.rkt:2: lsit")
  (check-refused (~a "#lang racket/base\n(require \"util.rkt\")\n" plays-centre)
                 #rx"^ada.rkt:2: .*util.rkt.*one file alone")
  (check-refused (~a "#lang racket/base\n(require no/such)\n" plays-centre)
                 #rx"^ada.rkt:2: .*no/such is not installed")
  (check-refused (~a "#lang scribble/base\n" plays-centre) #rx"scribble/base is not supported")
  (check-refused "#reader \"mine.rkt\" 1" #rx"not supported")
  (check-refused "#99999999999(0)" #rx"memory"))

(test-case "a load error names the line and the version of Racket"
  (check-refused "(define (f x) (set-car! x 1))\n(define (ada-player b me) (lsit))"
                 (regexp (~a "^ada.rkt:2: .*lsit.*[(]Racket " (version) "[)]$")))
  (check-refused "#lang racket/base\n(define (ada-player b me) (require . x))" #rx"^ada.rkt:2")
  (check-plays (~a "#lang racket/base\n(require . x)\n" plays-centre) '(1 1)))

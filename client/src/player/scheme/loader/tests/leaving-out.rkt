#lang at-exp racket/base
;; Code that is beside the point neither stops a file nor goes missing in silence.

(require racket/format rackunit "harness.rkt")

(test-case "tests are left out, but a student's own check-… is no test"
  (check-plays @~a{#lang racket/base
                   (provide missing)
                   (module+ test (error "no"))
                   (check-equal? 1 2)
                   (define row 0)
                   (define (check-in!) (set! row 2))
                   (check-in!)
                   (define (ada-player b me) (list row 0))}
               '(2 0)
               #:notes (list #rx"^line 2: [(]provide"
                             #rx"^line 3: [(]module[+]"
                             #rx"^line 4: [(]check-equal")))

(test-case "top-level code may fail, loop, read or recurse without end"
  (check-plays @~a{#lang racket/base
                   (car '())
                   (let loop () (with-handlers ([void void]) (loop)) (loop))
                   (define example (vector-ref (vector) 0))
                   (read)
                   (let hoard ([all '()]) (hoard (cons (make-vector 1000000) all)))
                   (undefined 1)
                   @plays-centre}
               '(1 1)
               #:notes (list #rx"^line 2: .*car"
                             #rx"^line 3: "
                             #rx"^line 4: .*vector-ref"
                             #rx"^line 6: "
                             #rx"^line 7: .*unbound")))

(test-case "the teacher's play-game is missing"
  (define header (drracket-header "intermediate"))
  (check-plays @~a{@|header|@|plays-centre|(play-game ada-player ada-player)
                   (define (rematch n) (play-game ada-player stupid-player))
                   (rematch 1)}
               '(1 1)
               #:notes (list #rx"^line 5: .*play-game is not defined"
                             #rx"^line 6: "
                             #rx"^line 7: .*uses code that was left out")))

(test-case "libraries that need a display go, with the code that uses them"
  (define universe "(lib \"universe.rkt\" \"teachpack\" \"2htdp\")")
  (define header (drracket-header "beginner" #:teachpacks universe))
  (check-plays @~a{@|header|(require 2htdp/image htdp/draw)
                   (define DOT (circle 1 "solid" "red"))
                   (define (main w) (big-bang w [to-draw render]))
                   (define (ada-player b me) (list (image-width DOT) 0))}
               '(2 0)
               #:notes (list #rx"2htdp/universe" #rx"^line 4: .*htdp/draw" #rx"^line 6: .*main")))

(test-case "any library that turns out to need a display goes too"
  (for ([name (in-list '("matrix" "guess" "convert"))])
    (define teachpack (format "(lib \"~a.rkt\" \"teachpack\" \"htdp\")" name))
    (check-plays (~a (drracket-header "beginner" #:teachpacks teachpack) plays-centre)
                 '(1 1)
                 #:notes (list (regexp (~a "htdp/" name " was left out")))))
  (check-plays @~a{#lang racket/base
                   (require racket/list framework)
                   (define (ada-player b me) (rest '(0 1 1)))}
               '(1 1)
               #:notes (list #rx"^line 2: the library framework")))

(test-case "signatures load, whether or not this Racket knows them"
  (check-plays @~a{@(drracket-header "beginner")(define cell (signature (enum 0 1 2)))
                   (define Board (signature (ListOf (ListOf cell))))
                   (: ada-player (Board cell -> Any))
                   (define (ada-player board cell) (list cell 1))}
               '(1 1)))

(test-case "code that changes what the player uses has more than a second"
  (define slowly @~a{(define (slowly value)
                       (define until (+ (current-process-milliseconds) 1300))
                       (let wait () (when (< (current-process-milliseconds) until) (wait)))
                       value)})
  (for ([set-up (in-list '("(define (think!) (hash-set! table 'row (slowly 2))) (think!)"
                           "(define unused (hash-set! table 'row (slowly 2)))"
                           "(set! row (slowly (λ () 2)))"))])
    (check-plays @~a{#lang racket/base
                     @slowly
                     (define table (make-hash))
                     (define (row) (hash-ref table 'row 0))
                     @set-up
                     (define (ada-player b me) (list (row) 0))}
                 '(2 0)
                 #:notes '())))

(test-case "a parameter keeps what top-level code has set"
  (check-plays @~a{#lang racket/base
                   (define square (make-parameter #f))
                   (square '(0 2))
                   (define (ada-player b me) (square))}
               '(0 2)))

(test-case "set-up code may still fail, and a game against a person is still stopped"
  (check-plays @~a{#lang racket/base
                   (define row 0)
                   (begin (set! row 2) (car '()))
                   (let ask () (when (number? (read)) (set! row 1)) (ask))
                   (define (ada-player b me) (list row 0))}
               '(2 0)
               #:notes (list #rx"^line 3: .*car" #rx"^line 4: .*more than a second")))

(test-case "a file without a header is read as a REPL would"
  (check-plays @~a{(define (pick) (lsit))
                   (define n 1)
                   (define n (+ n 1))
                   (define (unused) (lsit))
                   (define (pick) n)
                   (define (ada-player b me) (list (pick) 0))}
               '(2 0)
               #:notes (list #rx"^line 1: .*defined again" #rx"^line 4: .*lsit")))

(test-case "structures and macros stay"
  (check-plays @~a{#lang racket/base
                   (struct spot (row col))
                   (define-syntax-rule (name it value) (define it value))
                   (name centre (spot 1 1))
                   (begin (define (ada-player b me)
                            (name here centre)
                            (list (spot-row here) (spot-col here))))}
               '(1 1)
               #:notes '()))

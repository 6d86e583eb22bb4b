#lang racket/base
;; A result that is no move comes with its shape, from which the client guesses the mistake.

(require racket/format racket/list rackunit "harness.rkt")

;; The player returns the value of each expression in turn, so that one sandbox serves them all.
(define (replies-to expressions)
  (define text
    (~a "#lang racket/base\n"
        "(define (mlist . items) (foldr mcons '() items))"
        "(define (circular text) (read (open-input-string text)))"
        (~s `(define thunks (list ,@(map (λ (expression) `(λ () ,expression)) expressions))))
        (~s '(define (ada-player board me)
               (define thunk (car thunks))
               (set! thunks (cdr thunks))
               (thunk)))))
  (rest (converse text (make-list (length expressions) empty-board-request))))

(define (check-shapes shape #:numbers [numbers #f] . expressions)
  (define replies (replies-to expressions))
  (check-equal? (length replies) (length expressions))
  (for ([expression (in-list expressions)]
        [reply (in-list replies)])
    (with-check-info (['expression expression] ['reply reply])
      (check-equal? (hash-ref reply 'type) "other")
      (check-equal? (hash-ref reply 'shape) shape)
      (check-equal? (hash-ref reply 'numbers #f) numbers))))

(test-case "a board may be in rows or flat, in lists, mutable lists or vectors"
  (check-shapes "board"
                '(list '(1 1 0) '(2 0 0) '(0 2 0))
                '(list 1 1 0 2 0 0 0 2 0)
                '(mlist (mlist 1 1 0) (mlist 2 0 0) (mlist 0 2 0))
                '(mlist 1 1 0 2 0 0 0 2 0)
                '(make-vector 3 (vector 0 1 2))
                '(make-vector 9 0)
                '(vector '(1 1 0) (mlist 2 0 0) (vector 0 2 0))))

(test-case "an R5RS player may return the board that it was given"
  (define answer (answer-to "#lang r5rs\n(define (ada-player board me) board)"))
  (define board "((1 1 0) (2 0 0) (0 2 0))")
  (check-equal? answer (hasheq 'type "other" 'value board 'shape "board" 'printed "")))

(test-case "what is only nearly a board is none"
  (check-shapes "other"
                '(make-vector 8 0)
                '(make-vector 10 0)
                '(make-vector 9 3)
                '(vector '(1 1 0) '(2 0 0))
                '(vector '(1 1 0) '(2 0 0) '(0 2))
                '(vector '(1 1 0) '(2 0 0) '(0 2 0 . 0))
                '(vector '(1 1 0) '(2 0 0) '(0 2 x))
                "110200020"))

(test-case "only void is nothing"
  (check-shapes "nothing" '(void) '(display "0 2"))
  (check-shapes "other" '(list) #f "#<void>" '(list (void))))

(test-case "a list that begins with two small numbers is a pair"
  (check-shapes "pair" #:numbers '(3 1)
                '(list '(3 1))
                '(list '(3) '(1))
                '(list '() 3 '(1))
                '(list 3 1 'score)
                '(cons '(3 1) 10)
                '(list '(3 1) '(2 2))
                '(mlist (mlist 3 1))))

(test-case "numbers in any other form are no pair"
  (check-shapes "other"
                3
                "3 1"
                '(list 3)
                '(cons 3 1)
                '(vector 3 1)
                '(list 3.0 1)
                '(list 3 1000)
                '(list '(-3 1))
                '(list 'score 3 1)))

(test-case "huge and circular values get a shape too"
  (check-shapes "other"
                '(make-vector 100000 0)
                '(for/fold ([nested '(3 1)]) ([_ 100000]) (list nested))
                '(circular "#0=(#0# #0# #0#)")
                '(circular "#0=(() . #0#)")
                '(circular "#0=#(#0# #0# #0#)"))
  (check-shapes "pair" #:numbers '(0 0)
                '(build-list 100000 (λ (_) 0))
                '(circular "(0 0 . #0=(0 . #0#))")))

(test-case "code that runs when a value is looked at is confined"
  (define trap '(λ (_vector _index _item) (exit)))
  (define reply (first (replies-to (list `(impersonate-vector (make-vector 9 0) ,trap ,trap)))))
  (check-regexp-match #rx"called exit" (hash-ref reply 'error)))

(test-case "a move has no shape"
  (check-equal? (replies-to '((list 3 1)))
                (list (hasheq 'type "move" 'square '(3 1) 'printed ""))))

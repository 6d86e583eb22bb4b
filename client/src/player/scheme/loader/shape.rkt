#lang racket/base
;; Recognises the values that students return by mistake, so that the client can name a likely
;; cause. Each check takes a fixed number of steps at most, since a value may be huge or circular.

(provide board? leading-numbers)

(require racket/list "handout.rkt" "lists.rkt")

;; A board has its cells in rows or all in one run, in lists, mutable lists or vectors.
(define (board? value)
  (or (sequence-of? row? value #:count board-size)
      (sequence-of? cell? value #:count (* board-size board-size))))

(define (row? value)
  (sequence-of? cell? value #:count board-size))

(define (cell? value)
  (memv value '(0 1 2)))

(define (sequence-of? item? value #:count count)
  (define items
    (if (vector? value)
        (and (= (vector-length value) count) (vector->list value))
        (list-items value #:count count)))
  (and items (andmap item? items) #t))

(define most-steps 100)

;; Returns the two numbers from 0 to 255 that a list begins with, however they are nested, or else
;; #f. They are likely a row and a column, as in ((0 2)), (0 2 score) or ((0 2) (1 1)).
(define (leading-numbers value)
  ;; `unread` holds what is left of each list that has been entered, innermost first.
  (define (search unread numbers steps)
    (cond
      [(= (length numbers) 2) (reverse numbers)]
      [(or (empty? unread) (= steps most-steps)) #f]
      [(empty? (first unread)) (search (rest unread) numbers (add1 steps))]
      [(any-pair? (first unread))
       (define item (any-car (first unread)))
       (define after-item (cons (any-cdr (first unread)) (rest unread)))
       (if (byte? item)
           (search after-item (cons item numbers) (add1 steps))
           (search (cons item after-item) numbers (add1 steps)))]
      [else #f]))
  (search (list value) '() 0))

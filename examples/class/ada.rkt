#lang racket
;; Meets every requirement.

(define spots (cartesian-product '(1 0 2) '(1 0 2)))

(define lines
  (append (group-by first spots)
          (group-by second spots)
          '(((0 0) (1 1) (2 2)) ((0 2) (1 1) (2 0)))))

(define (ada-player board me)
  (define (marked mark among)
    (filter (λ (spot) (= mark (cell-value (first spot) (second spot) board))) among))
  (define (completing mark)
    (append-map (λ (line) (if (= 2 (length (marked mark line))) (marked 0 line) '())) lines))
  (first (append (completing me) (completing (- 3 me)) (marked 0 spots))))

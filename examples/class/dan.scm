;; Lacks a parenthesis.

(define (dan-player board me)
  (list 1 1)

(dan-player '((0 0 0) (0 0 0) (0 0 0)) 1)

;; Has no header, plays at random, and calls a function that only the teacher has.

(define (cleo-player board me)
  (local [(define row (random 3))
          (define col (random 3))]
    (if (= (cell-value row col board) 0)
        (list row col)
        (cleo-player board me))))

(play-game cleo-player cleo-player)

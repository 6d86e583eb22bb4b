;; The first three lines of this file were inserted by DrRacket. They record metadata
;; about the language level of this file in a form that our tools can easily process.
#reader(lib "htdp-beginner-reader.ss" "lang")((modname ben) (read-case-sensitive #t) (teachpacks ()) (htdp-settings #(#t constructor repeating-decimal #f #t none #f () #f)))
;; Finds an empty square, but gives its column before its row.

(define (search row col board)
  (cond [(= col 3) (search (+ row 1) 0 board)]
        [(= (cell-value row col board) 0) (list col row)]
        [else (search row (+ col 1) board)]))

(define (ben-player board me)
  (search 0 0 board))

(check-expect (ben-player (list (list 0 0 0) (list 0 0 0) (list 0 0 0)) 1) (list 0 0))

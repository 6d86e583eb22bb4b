#lang racket/base
;; The player is found among a file's functions.

(require rackunit "../find-player.rkt" "../form.rkt" "../problem.rkt" "../variant.rkt")

;; Returns the name of the player in `code`, or the text of the problem.
(define (chosen code
                #:file-name [file-name "hw5.rkt"]
                #:function-name [function-name #f]
                #:variant [variant "classic"])
  (define forms (syntax->forms (map (λ (datum) (datum->syntax #f datum)) code)))
  (with-handlers ([problem? problem-text])
    (find-player forms
                 #:file-name file-name
                 #:function-name function-name
                 #:variant (name->variant variant))))

(define rivals '((define (ada-player b me) 0) (define bob-player (lambda (b me) 0))))

(test-case "helpers, constants and the handout's samples are passed over"
  (check-eq? (chosen '((define (other-player me) 0)
                       (define (count-player b me) 0)
                       (define (stupid-player b me) 0)
                       (define first-player (random 2))
                       (define (tally b) (count-player b 1))
                       (define (ada-player b me) (tally b) (ada-player b me))
                       (define (random-player b me) 0)))
             'ada-player))

(test-case "a word of the file's name decides"
  (check-eq? (chosen rivals #:file-name "Bob, B_123_hw5-1.scm") 'bob-player)
  (check-regexp-match #rx"ada-player, bob-player.*\"bobby.rkt:ada-player\""
                      (chosen rivals #:file-name "bobby.rkt")))

(test-case "a player may be computed, or have optional parameters"
  (check-eq? (chosen '((define ada-player (searcher 4)))) 'ada-player)
  (check-eq? (chosen '((define (ada-player b me [depth 4]) 0))) 'ada-player))

(test-case "the teacher may name any function"
  (check-eq? (chosen '((define (go b me) 0)) #:function-name "go") 'go)
  (check-regexp-match #rx"does not define went" (chosen rivals #:function-name "went")))

(test-case "with no player, the message says what to do"
  (check-regexp-match #rx"\"hw5.rkt:go\"" (chosen '((define (go b me) 0))))
  (check-regexp-match #rx"\"hw5.rkt:go\""
                      (chosen '((define (go b me) (search b))
                                (define (search b) (score b 1))
                                (define (score b me) 0))))
  (check-regexp-match #rx"two parameters"
                      (chosen '((define (ada-player b) 0)) #:file-name "ada.rkt"))
  (check-regexp-match #rx"defines no" (chosen '())))

(test-case "in Ultimate the player has three parameters, and any name"
  (define helper '(define (at b row col) 0))
  (define classic '(define (go b me) (at b 0 0)))
  (check-eq? (chosen (list helper '(define (go b me free) (at b 0 0))) #:variant "ultimate") 'go)
  (check-regexp-match #rx"no [(]ID-player board me legal[)]"
                      (chosen (list helper classic) #:variant "ultimate"))
  (check-regexp-match #rx"go must take three parameters"
                      (chosen (list helper classic) #:variant "ultimate" #:function-name "go")))

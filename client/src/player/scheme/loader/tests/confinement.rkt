#lang racket/base
;; Whatever a player does on its move, the host gives one reply.

(require racket/file racket/format racket/list racket/tcp rackunit "harness.rkt")

(define (player body)
  (~a "#lang racket/base\n(define (ada-player board me)\n" body ")"
      "(require racket/list racket/system racket/tcp)"))

(define (reply-to body)
  (answer-to (player body)))

(define (check-crash body pattern)
  (check-regexp-match pattern (hash-ref (reply-to body) 'error "no crash")))

(test-case "an error names the function and its line"
  (check-crash "(display (first '())) 1" #rx"^ada.rkt:2 [(]in ada-player[)]: first")
  (check-crash "(raise 'oops)" #rx"raised oops")
  (check-crash "(values 1 1)" #rx"2 values")
  (check-crash "(exit 0)" #rx"called exit"))

(test-case "files, programs and the network are out of reach"
  (define folder (make-temporary-file "ttt~a" 'directory))
  (define neighbour (path->string (build-path folder "bob.rkt")))
  (display-to-file "#lang racket" neighbour)
  (define listener (tcp-listen 0 4 #t "127.0.0.1"))
  (define-values (_host port _peer _peer-port) (tcp-addresses listener #t))
  (check-crash (~a "(delete-file " (~s neighbour) ")") #rx"tried to write a file")
  (check-crash (~a "(with-handlers ([void void]) (delete-file " (~s neighbour) ")) '(1 1)")
               #rx"tried to write")
  (check-crash (~a "(open-input-file " (~s neighbour) ")") #rx"access denied")
  (check-crash (~a "(directory-list " (~s (path->string folder)) ")") #rx"access denied")
  (check-crash "(system \"true\")" #rx"tried to start a program")
  (check-crash (~a "(tcp-connect \"127.0.0.1\" " port ")") #rx"tried to use the network")
  (check-crash "(dynamic-require 'ffi/unsafe 'malloc)" #rx"protected|disallowed")
  (check-crash "(dynamic-require 'racket/place 'dynamic-place)" #rx"protected|disallowed")
  (check-false (tcp-accept-ready? listener))
  (check-true (file-exists? neighbour))
  (check-equal? (hash-ref (reply-to "(getenv \"PATH\")") 'value) "#f")
  (delete-directory/files folder))

(test-case "hoarding is a crash"
  (check-crash "(make-vector 9999999999)" #rx"memory")
  (define reply (reply-to "(let hoard ([all '()]) (hoard (cons (make-vector 1000000) all)))"))
  (check-regexp-match #rx"out of memory" (hash-ref reply 'error))
  (check-equal? (hash-ref reply 'type) "out_of_memory"))

(test-case "output is kept apart from the answer, and capped"
  (define reply (reply-to "(for ([_ 1000]) (displayln '(0 0)))"))
  (check-equal? (hash-ref reply 'value) "#<void>")
  (check-equal? (string-length (hash-ref reply 'printed)) 300))

(test-case "what is no move comes back as text, even a circular list"
  (check-equal? (hash-ref (reply-to "(cons 1 1)") 'value) "(1 . 1)")
  (check-equal? (hash-ref (reply-to "(list 1.0 1)") 'value) "(1.0 1)")
  (define circular (reply-to "(read (open-input-string \"#0=(1 . #0#)\"))"))
  (check-regexp-match #rx"^#0=" (hash-ref circular 'value)))

(test-case "a thread does not outlive its move"
  (define replies
    (converse "#lang racket/base\n(define t #f)
               (define (ada-player b me)
                 (begin0 (list (if (and t (thread-running? t)) 1 0) 0)
                         (set! t (thread (λ () (let spin () (spin)))))))"
              (list empty-board-request empty-board-request)))
  (check-equal? (hash-ref (third replies) 'square) '(0 0)))

(test-case "a seed repeats random play"
  (define (moves seed)
    (converse (player "(list (random 999) (random 999))") (list empty-board-request) #:seed seed))
  (check-equal? (moves 7) (moves 7))
  (check-not-equal? (moves 7) (moves 8)))

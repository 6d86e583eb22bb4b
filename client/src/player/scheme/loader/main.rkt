#lang racket/base
;; Talks to ttt-client, which keeps the time and restarts this process when need be.
;;
;; In: the file's name, the function's name (or nothing), a seed and the file's text, each
;; after a line with its length in bytes. Then a line a move: nine cells and `me`, as digits.
;; Out: a line of JSON for the file, and one for each move.

(provide main)

(require json
         "language.rkt" "load.rkt" "note.rkt" "player.rkt" "problem.rkt" "sandbox.rkt" "text.rkt" "value.rkt")

(define (main)
  (define file (bytes->string/utf-8 (read-field)))
  (define wanted (bytes->string/utf-8 (read-field)))
  (define seed (string->number (bytes->string/utf-8 (read-field))))
  ;; The port is made outside the sandbox, so that a long file does not count as the student's memory.
  (define player
    (with-handlers ([problem? values])
      (load-player (open-input-bytes (read-field)) #:file-name file #:function-name (and (not (equal? wanted "")) wanted) #:seed seed)))
  (cond
    [(problem? player) (send 'type "refused" 'error (problem->string player file))]
    [else
     (send 'type "ready"
           'function (shorten (symbol->string (player-name player)) 200)
           'language (describe-language (player-language player))
           'notes (notes->strings (player-notes player)))
     (for ([request (in-bytes-lines)])
       (answer player request file)
       #:break (not (sandbox-alive? (player-sandbox player)))
       (void))]))

(define (read-field)
  (read-bytes (string->number (read-line))))

(define (send . fields)
  (write-bytes (jsexpr->bytes (apply hasheq fields)))
  (newline)
  (flush-output))

(define (answer player request file)
  (define sandbox (player-sandbox player))
  (define result (run-in-sandbox sandbox (λ () (leaving-no-threads (λ () (ask player request))))))
  (define offence (take-violation! sandbox))
  (define printed (take-printed! sandbox))
  (define (crash p)
    (send 'type "crash" 'error (problem->string p file) 'printed printed 'fatal (not (sandbox-alive? sandbox))))
  (cond
    [(problem? result) (crash result)]
    [offence (crash (make-problem offence))]
    [(string? result) (send 'type "other" 'value result 'printed printed)]
    [else (send 'type "move" 'square result 'printed printed)]))

;; A thread that ran on between moves would take time from other players.
(define (leaving-no-threads thunk)
  (define custodian (make-custodian))
  (dynamic-wind void
                (λ () (parameterize ([current-custodian custodian]) (thunk)))
                (λ () (custodian-shutdown-all custodian))))

;; The move as (row col), or else whatever was returned, as text.
(define (ask player request)
  (define board (digits->board request (language-mutable-pairs? (player-language player))))
  (define me (- (bytes-ref request 9) (char->integer #\0)))
  (call-with-values (λ () ((player-function player) board me))
                    (case-lambda
                      [(value) (or (value->move value) (value->string value))]
                      [several (error (format "it returned ~a values instead of one list" (length several)))])))

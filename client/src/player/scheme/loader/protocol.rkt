#lang racket/base
;; Reads what ttt-client sends, and writes the replies.
;;
;; The client first sends a load request: the file's name, the function's name (or nothing), the
;; variant, a seed and the file's text, each after a line with its length in bytes. The reply is
;; `ready` or `refused`. Then it sends a line of digits for each move request: the cells, top row
;; first, `me`, and in Ultimate the row and the column of each legal square. The reply is `move`,
;; `other`, `crash` or `out_of_memory`. Each reply is one line of JSON.

(provide (struct-out load-request) read-load-request
         read-move-request
         send-ready send-refused send-answer)

(require json racket/list
         "ask.rkt" "language.rkt" "note.rkt" "player.rkt" "problem.rkt" "result.rkt" "text.rkt"
         "variant.rkt")

(define longest-function-name 200)

;; `function-name` is #f unless the teacher named a function. `text` is an input port.
(struct load-request (file-name function-name variant seed text))

(define (read-load-request)
  (define file-name (read-string-field))
  (define function-name (read-string-field))
  (define variant (name->variant (read-string-field)))
  (define seed (string->number (read-string-field)))
  ;; The port is made outside the sandbox, so that a long file does not count as the student's
  ;; memory.
  (define text (open-input-bytes (read-field)))
  (load-request file-name (if (string=? function-name "") #f function-name) variant seed text))

(define (read-field)
  (define byte-count (string->number (read-line)))
  (read-bytes byte-count))

(define (read-string-field)
  (bytes->string/utf-8 (read-field)))

;; Returns the list of the player's arguments, or #f at the end of the input.
(define (read-move-request variant)
  (define line (read-bytes-line))
  (and (not (eof-object? line))
       (digits->arguments (map byte->digit (bytes->list line)) variant)))

(define (byte->digit byte)
  (- byte (char->integer #\0)))

(define (digits->arguments digits variant)
  (define side (variant-side variant))
  (define-values (cells others) (split-at digits (* side side)))
  (define board (in-groups-of side cells))
  (define me (first others))
  (if (ultimate? variant)
      (list board me (in-groups-of 2 (rest others)))
      (list board me)))

(define (in-groups-of size items)
  (if (empty? items)
      '()
      (cons (take items size) (in-groups-of size (drop items size)))))

(define (send-ready player)
  (define language (player-language player))
  (send (hasheq 'type "ready"
                'function (shorten (symbol->string (player-name player)) longest-function-name)
                'language (describe-language language)
                'quoted_lists (language-quoted-lists? language)
                'notes (notes->strings (player-notes player)))))

;; The student's Racket may be newer than this one, and load the file. A file without a player
;; does not count against another file of the same student's.
(define (send-refused problem file-name)
  (send (hasheq 'type "refused"
                'confidence (if (eq? (problem-kind problem) 'no-player) "none" "certain")
                'error (format "~a (Racket ~a)" (problem->string problem file-name) (version)))))

(define (send-answer answer file-name)
  (define result (answer-result answer))
  (define reply
    (cond
      [(move? result) (move-reply result)]
      [(non-move? result) (other-reply result)]
      [else (crash-reply result file-name #:fatal? (answer-fatal? answer))]))
  (send (hash-set reply 'printed (answer-printed answer))))

(define (move-reply move)
  (hasheq 'type "move"
          'square (list (move-row move) (move-col move))))

(define (other-reply non-move)
  (define reply
    (hasheq 'type "other"
            'value (non-move-text non-move)
            'shape (symbol->string (non-move-shape non-move))))
  (if (non-move-numbers non-move)
      (hash-set reply 'numbers (non-move-numbers non-move))
      reply))

(define (crash-reply problem file-name #:fatal? fatal?)
  (hasheq 'type (if (eq? (problem-kind problem) 'out-of-memory) "out_of_memory" "crash")
          'error (problem->string problem file-name)
          'fatal fatal?))

(define (send reply)
  (write-bytes (jsexpr->bytes reply))
  (newline)
  (flush-output))

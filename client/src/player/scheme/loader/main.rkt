#lang racket/base
;; The Racket host loads a student's Scheme file, and then answers ttt-client's requests for moves.
;; The client keeps the time, and restarts this process when need be.
;;
;; A student's file goes through the host in this order:
;;
;;   boot.rkt                 starts Racket with the other files, which the client embeds
;;   main.rkt                 holds the conversation, in the format of protocol.rkt
;;     load.rkt               takes these steps, and chooses the language:
;;       read.rkt             reads the text, with wxme.rkt and readers.rkt
;;       prepare.rkt          leaves out tests and more, with requires.rkt and redefinitions.rkt
;;       find-player.rkt      finds the function to grade
;;       run.rkt              compiles and runs the code, again and again without what fails
;;         leniency.rkt       says which code that does not compile may be left out
;;         build-module.rkt   makes a module of it, with the macros of runtime.rkt
;;         set-up.rkt         finds top-level code that the player needs, though it never calls it
;;         optional.rkt       runs top-level code that may fail, and records it in progress.rkt
;;     ask.rkt                calls the player for one move
;;       result.rkt           tells a move from anything else that it returned, with shape.rkt
;;
;; The steps pass these values on:
;;
;;   language.rkt             a language, such as R5RS or Beginning Student
;;   form.rkt                 one top-level definition, declaration or expression
;;   submission.rkt           the forms that are still in the file, and the notes
;;   note.rkt                 a line of feedback on what was left out or supplied
;;   player.rkt               the loaded function
;;   variant.rkt              the game, and what a player is given in it
;;   problem.rkt              what went wrong, and where
;;
;; And they share these tools:
;;
;;   sandbox.rkt, guards.rkt  confine the student's code
;;   dependencies.rkt         finds which forms need which
;;   handout.rkt              holds what the homework's handout tells students
;;   syntax.rkt, lists.rkt and text.rkt are small helpers.
;;
;; locate.rkt stands apart: it tells the client which folders a confined Racket must read.

(provide main)

(require "ask.rkt" "load.rkt" "problem.rkt" "protocol.rkt")

(define (main)
  (define request (read-load-request))
  (define file-name (load-request-file-name request))
  (define variant (load-request-variant request))
  (define player-or-problem
    (with-handlers ([problem? values])
      (load-player (load-request-text request)
                   #:file-name file-name
                   #:function-name (load-request-function-name request)
                   #:variant variant
                   #:seed (load-request-seed request))))
  (cond
    [(problem? player-or-problem) (send-refused player-or-problem file-name)]
    [else
     (send-ready player-or-problem)
     (answer-requests player-or-problem file-name variant)]))

(define (answer-requests player file-name variant)
  (define arguments (read-move-request variant))
  (when arguments
    (define answer (ask player arguments))
    (send-answer answer file-name)
    (unless (answer-fatal? answer)
      (answer-requests player file-name variant))))

;; Given to `racket -e`, so that the loader needs no files on disk. It is all ASCII,
;; since arguments are decoded by the locale.
;;
;; Stdin starts with a bundle of modules: a line with their number, then for each a line with
;; its name, a line with its length in bytes, and its source or compiled code. The client has
;; the bundle compiled once, and then runs it for each file of a class.
(module boot racket/base
  (provide compile-bundle run-bundle)

  (define folder (simplify-path (path->complete-path "/ttt-loader/") #f))

  (define (read-number) (string->number (read-line)))

  ;; Loads main.rkt and what it requires, showing each module's code to `loaded`.
  (define (load-bundle loaded)
    (define modules
      (for/hash ([_ (in-range (read-number))])
        (values (build-path folder (read-line)) (read-bytes (read-number)))))
    (define from-disk (current-load/use-compiled))
    (define (from-bundle path)
      (parameterize ([read-accept-reader #t]
                     [read-accept-compiled #t]
                     [current-load-relative-directory folder])
        (define code (compile (read-syntax path (open-input-bytes (hash-ref modules path)))))
        (loaded path code)
        (eval code)))
    (parameterize ([current-load/use-compiled
                    (lambda (path name)
                      (if (hash-ref modules path #f) (from-bundle path) (from-disk path name)))])
      (dynamic-require (build-path folder "main.rkt") 'main)))

  (define (compile-bundle)
    (define compiled (make-hash))
    (load-bundle (lambda (path code)
                   (define-values (_folder name _folder?) (split-path path))
                   (define out (open-output-bytes))
                   (write code out)
                   (hash-set! compiled name (get-output-bytes out))))
    (printf "~a\n" (hash-count compiled))
    (for ([(name code) (in-hash compiled)])
      (printf "~a\n~a\n" name (bytes-length code))
      (write-bytes code)))

  ;; Reads on while the player thinks, so that even a client that was killed outright leaves no
  ;; endless loop behind. No other thread may touch stdin: a peek that fills the port's buffer does
  ;; not wake a thread that waits for the descriptor.
  (define (relay from to)
    (define buffer (make-bytes 65536))
    (for ([count (in-producer (lambda () (read-bytes-avail! buffer from)) eof)])
      (write-bytes buffer to 0 count))
    (exit 1))

  (define (run-bundle)
    (define-values (relayed to) (make-pipe 65536))
    (thread (lambda () (relay (current-input-port) to)))
    (parameterize ([current-input-port relayed])
      ((load-bundle void)))))

;; Given to `racket -e`, so that the loader needs no files on disk. It is all ASCII,
;; since arguments are decoded by the locale.
;;
;; Stdin starts with a bundle of modules: a line with their number, then for each a line with
;; its name, a line with its length in bytes, and its source or compiled code. The client has
;; the bundle compiled once, and then runs it for each file of a class.
(module boot racket/base
  (provide compile-bundle run-bundle)

  (require (only-in ffi/unsafe _fun _int get-ffi-obj))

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

  (define parent-id (get-ffi-obj "getppid" #f (_fun -> _int)))

  ;; Even a client that was killed outright leaves no endless loop behind. This must not look for
  ;; the end of stdin: a peek that takes a request into the port's buffer does not wake the reader.
  (define (exit-when-orphaned client)
    (sleep 1)
    (if (= (parent-id) client) (exit-when-orphaned client) (exit 1)))

  (define (run-bundle)
    (define client (parent-id))
    (thread (lambda () (exit-when-orphaned client)))
    ((load-bundle void))))

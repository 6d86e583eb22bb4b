;; Starts the host from its input, so that it needs no files on disk. main.rkt has a map of it.
;; This file is given to `racket -e`. It is all ASCII, since arguments are decoded by the locale.
;;
;; The input starts with a bundle of modules: a line with their number, then for each a line with
;; its name, a line with its length in bytes, and its source or compiled code. The client has
;; the bundle compiled once, and then runs it for each file of a class.
(module boot racket/base
  (provide compile-bundle run-bundle)

  ;; Reads a bundle of sources, and writes a bundle of compiled code.
  (define (compile-bundle)
    (define compiled (make-hash))
    (define (keep path code)
      (define-values (_folder name _must-be-folder?) (split-path path))
      (define out (open-output-bytes))
      (write code out)
      (hash-set! compiled name (get-output-bytes out)))
    (load-main (read-bundle) keep)
    (write-bundle compiled))

  ;; Reads a bundle, and leaves the rest of the input to its `main`.
  (define (run-bundle)
    (define main (load-main (read-bundle) void))
    (main))

  ;; The modules seem to be files in this folder, so that they can require each other by name.
  (define folder (simplify-path (path->complete-path "/ttt-loader/") #f))

  ;; Returns a hash table from each module's path to its bytes.
  (define (read-bundle)
    (for/hash ([_ (in-range (read-number))])
      (define name (read-line))
      (define content (read-bytes (read-number)))
      (values (build-path folder name) content)))

  (define (read-number)
    (string->number (read-line)))

  (define (write-bundle contents)
    (printf "~a\n" (hash-count contents))
    (hash-for-each contents
                   (lambda (name content)
                     (printf "~a\n~a\n" name (bytes-length content))
                     (write-bytes content))))

  ;; Loads main.rkt and what it requires, and returns its `main`. It calls `on-compiled` with the
  ;; path and the compiled code of each module of the bundle.
  (define (load-main bundle on-compiled)
    (define load-from-disk (current-load/use-compiled))
    (define (load-from-bundle path)
      (parameterize ([read-accept-reader #t]
                     [read-accept-compiled #t]
                     [current-load-relative-directory folder])
        (define code (compile (read-syntax path (open-input-bytes (hash-ref bundle path)))))
        (on-compiled path code)
        (eval code)))
    (define (load-module path name)
      (if (hash-has-key? bundle path)
          (load-from-bundle path)
          (load-from-disk path name)))
    (parameterize ([current-load/use-compiled load-module])
      (dynamic-require (build-path folder "main.rkt") 'main))))

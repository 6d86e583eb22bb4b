;; Prints where this Racket is installed, as JSON. This file is given to `racket -e`.
(module locate racket/base
  (require json setup/dirs)

  (define program (find-executable-path (find-system-path 'exec-file)))

  (define folders
    (append (list program (find-collects-dir) (find-config-dir) (find-lib-dir) (find-share-dir))
            (get-pkgs-search-dirs)
            (current-compiled-file-roots)))

  (define (absolute? folder)
    (and (path? folder) (complete-path? folder)))

  (write-json (hasheq 'program (path->string (path->complete-path program))
                      'folders (map path->string (filter absolute? folders)))))

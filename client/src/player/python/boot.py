"""Starts the host from its input, so that it needs no files. This is given to `python3 -c`.

The first argument is the length of a bundle on stdin, which has a zero byte between two parts.
Its first part is a request, and its second this very text. The others are the modules of
`ttt_host`, each as a line with its name and then its source. The last one's `main` is given the
request.
The second argument is the student's file.
"""

import os
import sys


def read_exactly(length: int) -> bytearray:
    """A buffer would take what follows on stdin, which is for the player."""
    data = bytearray()
    with open(0, "rb", buffering=0, closefd=False) as stdin:
        while len(data) < length:
            data += stdin.read(length - len(data)) or sys.exit(1)
    return data


def main() -> None:
    # `-c` imports from the working folder first, where a student's json.py may lie. PYTHONPATH
    # may name that folder too, or the student's own. Python itself has imported `os` already.
    own_folders = {os.path.realpath(folder) for folder in (".", os.path.dirname(sys.argv[2]))}
    put_aside = [folder for folder in sys.path if os.path.realpath(folder) in own_folders]
    sys.path = [folder for folder in sys.path if folder not in put_aside]

    new_module = type(sys)
    length = sys.argv.pop(1)
    bundle = read_exactly(int(length))
    request, own_text, *parts = bundle.decode().split("\0")
    package = sys.modules["ttt_host"] = new_module("ttt_host")
    command = [sys.executable, "-B", "-c", own_text, length, sys.argv[1]]
    vars(package).update(COMMAND=command, BUNDLE=bundle)
    for part in parts:
        name, source = part.split("\n", 1)
        module = new_module(f"ttt_host.{name}")
        sys.modules[module.__name__] = module
        exec(compile(source, f"<{module.__name__}>", "exec"), vars(module))
    sys.path += [folder for folder in put_aside if folder]
    module.main(request)


main()

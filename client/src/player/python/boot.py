"""Starts the host from its input, so that it needs no files. This is given to `python3 -c`.

The first argument is the length of a bundle on stdin: the modules of `ttt_host`, with a zero
byte between two, each as a line with its name and then its source. The last one's `main` is run.
The second argument is the student's file.
"""

import os
import sys


def read_exactly(length: int) -> bytes:
    """A buffer would take what follows on stdin, which is for the player."""
    data = b""
    with open(0, "rb", buffering=0, closefd=False) as stdin:
        while len(data) < length:
            data += stdin.read(length - len(data)) or sys.exit(1)
    return data


def main() -> None:
    # `-c` imports from the working folder first, where a student's json.py may lie. PYTHONPATH
    # may name that folder too, or the student's own. Python itself has imported `os` already.
    own_folders = {os.path.realpath(folder) for folder in (".", os.path.dirname(sys.argv[2]))}
    sys.path = [folder for folder in sys.path if folder]
    sys.path.sort(key=lambda folder: os.path.realpath(folder) in own_folders)

    new_module = type(sys)
    sys.modules["ttt_host"] = new_module("ttt_host")
    for part in read_exactly(int(sys.argv.pop(1))).decode().split("\0"):
        name, source = part.split("\n", 1)
        module = new_module(f"ttt_host.{name}")
        sys.modules[module.__name__] = module
        exec(compile(source, f"<{module.__name__}>", "exec"), vars(module))
    module.main()


main()

"""Prints where this Python is installed, as JSON. This is given to `python3 -c`."""

import os
import site
import sys


def main() -> None:
    # Without the timers of Unix, the host needs `signal.raise_signal`.
    oldest = 7 if hasattr(os, "fork") else 8
    assert sys.version_info >= (3, oldest), "ttt needs Python 3." + str(oldest) + " or later"
    # `-c` imports from the working folder first, where a student's json.py may lie.
    sys.path = [folder for folder in sys.path if folder]
    import json

    # A prefix as a whole may be the teacher's home, or the folder of the course.
    parts = ("bin", "lib", "lib64", "pyvenv.cfg")
    folders = [os.path.join(top, part) for top in (sys.prefix, sys.base_prefix) for part in parts]
    folders += [os.path.realpath(sys.executable), *sys.path]

    needed = ("LD_LIBRARY_PATH", "PYTHONHOME")
    environment = {name: os.environ[name] for name in needed if name in os.environ}
    folders += environment.get("LD_LIBRARY_PATH", "").split(os.pathsep)
    # `pip install --user` puts packages there.
    environment["PYTHONUSERBASE"] = site.getuserbase()

    folders = [folder for folder in folders if os.path.isabs(folder)]
    print(json.dumps({"program": sys.executable, "folders": folders, "environment": environment}))


main()

"""Runs a student's Python file for ttt-client, which keeps the time.

`program` runs it as a script. `function` calls one function of it, and takes these steps:

1. `top_level` runs the `statements` of the file, or of a notebook's `cells`, one by one.
   `interrupts` stop a game that starts by itself, and `left_out` records what did not run.
2. `choice` finds the player among the `candidates`, and looks for its `rivals`. For each one,
   `fitting` makes a `trial` of the `forms` in which a board can be given, in `isolation` from the
   loaded file. An `adapter` takes the place of this step, and so does `ultimate` in that game.
3. `needs` makes sure that the player lacks nothing that was left out.

Those steps go by an `outline` of the code and by its `names`, and may end in a `refusal`. The
`player` then answers through the `pipes`.

Both hosts set the file up as a `submission`, with its `imports` and, when it is confined,
`semaphores`. `errors` puts what it raises into words, and `values` reads what a function returns.
`system` has all that differs by operating system.
"""

# `boot.py` sets these: what started this process, and what it was first sent.
COMMAND: list[str]
BUNDLE: bytearray

"""Takes the centre if it can, else a corner, else a side."""

import json
import sys

LIKED = [(1, 1), (0, 0), (0, 2), (2, 0), (2, 2), (0, 1), (1, 0), (1, 2), (2, 1)]

for line in sys.stdin:
    board = json.loads(line)["board"]
    print(next((r, c) for r, c in LIKED if board[r][c] == 0), flush=True)

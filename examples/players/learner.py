"""Learns which moves win, from --results. It keeps what it has learned in learned.json."""

import json
import random
import sys
from pathlib import Path

MEMORY = Path("learned.json")
CURIOSITY = 0.05
LEARNING_RATE = 0.2

worth: dict[str, float] = json.loads(MEMORY.read_text()) if MEMORY.exists() else {}
chosen_in_game: dict[int, list[str]] = {}

for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "game_over":
        points = 0.5 if message["winner"] is None else float(message["winner"] == message["me"])
        for choice in chosen_in_game.pop(message["game"], []):
            worth[choice] = (1 - LEARNING_RATE) * worth.get(choice, 0.5) + LEARNING_RATE * points
        continue
    board = message["board"]
    choices = {f"{board} {r} {c}": (r, c) for r in range(3) for c in range(3) if board[r][c] == 0}
    choice = max(choices, key=lambda it: worth.get(it, 0.5))
    if random.random() < CURIOSITY:
        choice = random.choice(list(choices))
    chosen_in_game.setdefault(message["game"], []).append(choice)
    print(choices[choice], flush=True)

MEMORY.write_text(json.dumps(worth))

"""A whole tournament bot: python3 tournament_bot.py CODE NAME SECRET [HOST:PORT]"""

import contextlib
import json
import random
import socket
import sys
import time

if len(sys.argv) < 4:
    sys.exit(__doc__)
code, name, secret = sys.argv[1:4]  # The secret has 16 characters or more, and claims the name.
host, _, port = (sys.argv[4] if len(sys.argv) > 4 else "127.0.0.1:7878").rpartition(":")


def send(**message: object) -> None:
    server.sendall(json.dumps(message).encode() + b"\n")


while True:  # After a lost connection, it does just the same again.
    with contextlib.suppress(OSError, ValueError), socket.socket() as server:
        server.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        server.connect((host, int(port)))
        send(type="hello", protocol=1, name=name, token=secret)
        send(type="join", tournament=code)
        for message in map(json.loads, server.makefile(encoding="utf-8")):
            if message["type"] == "invitation":
                board = message["board"]  # Any empty square is played. Do better here.
                free = [[r, c] for r in range(3) for c in range(3) if board[r][c] == 0]
                send(type="move", game=message["game"], square=random.choice(free))
            elif message["type"] == "entry" and message["status"] in ("finished", "left"):
                print(message["status"], "with rank", message["rank"], "of", message["entrants"])
                sys.exit()
            elif message["type"] == "error" and "game" not in message:
                print(message["message"], file=sys.stderr)
                if message["code"] != "shutting_down":
                    sys.exit(1)
    print("No connection; trying again.", file=sys.stderr)
    time.sleep(0.5)

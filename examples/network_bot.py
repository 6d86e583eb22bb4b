"""A whole network bot, on the standard library alone: python3 network_bot.py [HOST:PORT]"""

import json
import random
import socket
import sys


def choose(board: list[list[int]]) -> list[int]:
    """Any empty square, as [row, col]. Do better here."""
    return random.choice([[r, c] for r in range(3) for c in range(3) if board[r][c] == 0])


def send(**message: object) -> None:
    server.sendall(json.dumps(message).encode() + b"\n")


host, _, port = (sys.argv[1] if len(sys.argv) > 1 else "127.0.0.1:7878").rpartition(":")
server = socket.create_connection((host, int(port)))
server.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

send(type="hello", protocol=1)
send(type="seek")
for line in server.makefile(encoding="utf-8"):
    message = json.loads(line)
    if message["type"] == "invitation":
        send(type="move", game=message["game"], square=choose(message["board"]))
    elif message["type"] == "error":
        print(message["message"], file=sys.stderr)
    elif message["type"] == "game_over":
        print("winner:", message["winner"], "reason:", message["reason"])
        break
else:
    sys.exit("the server closed the connection")

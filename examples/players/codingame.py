"""A bot as CodinGame wants it, which plays at random. Name it as codingame:FILE."""

import random

while True:
    opponents_move = input()
    legal = [input() for _ in range(int(input()))]
    print(random.choice(legal))

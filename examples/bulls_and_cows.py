"""A 1A2B bot that weighs a few of the codes that fit its clues, and guesses the most telling.

paiju compare 1a2b random mine --program mine="python3 examples/bulls_and_cows.py" -n 2000

The parameter `tries` is how many it weighs. `mine:tries=1` plays exactly as the built-in `first`.
"""

from collections import Counter
from functools import cache
from itertools import permutations, product
from math import ceil
from operator import eq

import paiju

Size = tuple[int, int, bool]
Clues = tuple[tuple[str, str], ...]


def reply(guess: str, secret: str) -> str:
    bulls = sum(map(eq, guess, secret))
    shared = sum(min(guess.count(symbol), secret.count(symbol)) for symbol in set(guess))
    return f"{bulls}A{shared - bulls}B"


@cache
def candidates(size: Size, clues: Clues) -> list[str]:
    """The codes that fit the clues, in ascending order."""
    if clues:
        guess, answer = clues[-1]
        return [code for code in candidates(size, clues[:-1]) if reply(guess, code) == answer]
    length, symbols, repeats = size
    alphabet = "0123456789abcdef"[:symbols]
    codes = product(alphabet, repeat=length) if repeats else permutations(alphabet, length)
    return ["".join(code) for code in codes]


@cache
def best_guess(size: Size, clues: Clues, tries: int) -> str:
    """Of some evenly spaced candidates, the one that leaves the fewest on average."""
    codes = candidates(size, clues)

    def left_by(guess: str) -> int:
        return sum(count**2 for count in Counter(reply(guess, code) for code in codes).values())

    return min(codes[:: ceil(len(codes) / tries)], key=left_by)


def choose(request: paiju.Request) -> str:
    view = request["view"]
    size = view["size"]["length"], view["size"]["symbols"], view["size"]["repeats"]
    clues = tuple((clue["guess"], clue["reply"]) for clue in view["clues"])
    return "guess " + best_guess(size, clues, request["params"].get("tries", 20))


if __name__ == "__main__":
    paiju.serve(choose)

"""A Baohuang bot that sheds whole ranks from the bottom, and lets its allies' sets stand.

paiju compare baohuang random mine --program mine="python3 examples/baohuang.py" -n 100
"""

from typing import Any

import paiju

JOKERS = ["small_joker", "big_joker"]
RANKS = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2", *JOKERS]


def is_ally(view: dict[str, Any], seat: int) -> bool:
    """A commoner trusts every seat that is not known to be the emperor or the guard."""
    return (seat in (view["emperor"], view["guard"])) == (view["role"] != "commoner")


def cost(cards: list[str], hand: list[str]) -> tuple[int, bool, int]:
    """Spending jokers is worst, then splitting a rank, then spending a high rank."""
    lowest = cards[0]
    jokers = sum(card in JOKERS for card in cards)
    return jokers, cards.count(lowest) < hand.count(lowest), RANKS.index(lowest)


def choose(request: paiju.Request) -> str:
    view = request["view"]
    hand, to_beat = view["hand"], view["to_beat"]
    sets = [action.split()[1:] for action in request["legal"] if action != "pass"]
    if hand in sets:
        return " ".join(["play", *hand])
    if to_beat and is_ally(view, to_beat["seat"]):
        return "pass"
    return " ".join(["play", *min(sets, key=lambda cards: cost(cards, hand))])


if __name__ == "__main__":
    paiju.serve(choose)

"""A Pig Kill bot that plays exactly as the built-in `script` does.

paiju compare pig-kill random mine --program mine="python3 examples/pig_kill.py" -n 100
"""

from typing import Any

import paiju

LORD = 1
ALWAYS_PLAYED = {"P": "peach", "N": "invasion", "W": "arrows", "Z": "crossbow"}


def opponents(view: dict[str, Any]) -> set[int]:
    """The other living pigs that have shown themselves to be on the other side."""
    other_side = "lord_side" if view["role"] == "rebel" else "rebel"
    seats = {pig["seat"] for pig in view["pigs"] if pig["alive"] and pig["standing"] == other_side}
    return seats - {view["seat"]}


def lead(view: dict[str, Any], legal: list[str]) -> str:
    """Play the leftmost card that has a use."""
    me, pigs, enemies = view["seat"], view["pigs"], opponents(view)
    if me == LORD:
        enemies |= {pig["seat"] for pig in pigs if pig["alive"] and pig["standing"] == "suspect"}

    uses = dict(ALWAYS_PLAYED)
    if pigs[me - 1]["neighbour"] in enemies:
        uses["K"] = "strike"
    if enemies:
        nearest = min(enemies, key=lambda seat: (seat - me) % len(pigs))
        uses["F"] = f"duel {LORD if view['role'] == 'rebel' else nearest}"
    return next((uses[card] for card in view["hand"] if uses.get(card) in legal), "pass")


def is_willing(view: dict[str, Any]) -> bool:
    """Whether to give up the card that the question asks for."""
    question = view["question"]
    player, target = question["attack"]["player"], question["attack"]["target"]
    if question["type"] == "nullify":
        if target in opponents(view):
            return not question["protects"]
        has_shown = view["pigs"][target - 1]["standing"] in ("lord_side", "rebel")
        return has_shown and question["protects"]
    if question["type"] == "duel":
        return view["role"] != "loyalist" or LORD not in (player, target)
    return True


def choose(request: paiju.Request) -> str:
    view, legal = request["view"], request["legal"]
    if view["question"]["type"] == "turn":
        return lead(view, legal)
    (response,) = set(legal) - {"pass"}
    return response if is_willing(view) else "pass"


if __name__ == "__main__":
    paiju.serve(choose)

"""A Mahjong bot that heads for the quickest win, and pungs the tiles that it needs.

paiju compare mahjong random mine --program mine="python3 examples/mahjong.py" -n 200
"""

import paiju


def choose(request: paiju.Request) -> str:
    view, legal = request["view"], request["legal"]
    if "win" in legal:
        return "win"

    if view["question"] == "claim":
        tile = view["offer"]["tile"]
        return f"pung {tile}" if f"pung {tile}" in legal and tile in view["useful"] else "pass"

    best = min(view["outlooks"], key=lambda after: (after["shanten"], -after["useful_count"]))
    tile = best["discard"]
    # Declaring freezes the hand, so it is worth it only if it raises the prize.
    if request["options"]["ready_multiplier"] > 1 and f"ready {tile}" in legal:
        return f"ready {tile}"
    return f"discard {tile}"


if __name__ == "__main__":
    paiju.serve(choose)

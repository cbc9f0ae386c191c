"""Observations, `VectorEnv`, `pettingzoo` and `record`."""

import ast
import dataclasses
import hashlib
import json
import multiprocessing
import pickle
import re
import subprocess
import sys
from collections import Counter

import numpy as np
import paiju
import pytest
from conftest import ROOT
from paiju import _native
from pettingzoo.test import api_test, seed_test

GAMES = ["pig-kill", "mahjong", "mahjong-official", "baohuang"]
SETUPS = [
    ("pig-kill", {"pigs": 7}),
    ("mahjong", {"flowers": True, "ready_multiplier": 2}),
    ("mahjong-official", {"minimum": 4}),
    ("baohuang", {}),
    ("baohuang", {"rules": "rizhao", "guard_card": "top", "low_last": True}),
]
TILES = [f"{rank}{suit}" for suit in "msp" for rank in range(1, 10)] + [f"{n}z" for n in "1234765"]
RANKS = [*"3456789", "10", *"JQKA2", "small_joker", "big_joker", "top_card"]
MANUAL = (ROOT / "docs/learning.md").read_text(encoding="utf-8")


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def flags(options):
    return [f"--set={name}={str(value).lower()}" for name, value in options.items()]


def replay(game, options, index, *more):
    words = ["paiju", "replay", game, *flags(options), f"--index={index}", *more]
    return [json.loads(line) for line in subprocess.check_output(words).splitlines()]


def arrays(step):
    return [np.array(array) for array in dataclasses.astuple(step)]


def assert_same(ours, theirs):
    for own, their in zip(arrays(ours), arrays(theirs), strict=True):
        np.testing.assert_array_equal(own, their)


def any_legal(mask, chance):
    return [chance.choice(np.flatnonzero(row)) for row in mask]


def mahjong_fields(view):
    own = view["seat"] - 1
    players = view["players"][own:] + view["players"][:own]
    held, offer = Counter(view["hand"]), view["offer"] or {}
    kept = [each["discard"] for each in view["outlooks"] if each["shanten"] == view["shanten"]]
    discards = view["discards"]
    ages = {(own["seat"], own["tile"]): len(discards) - at for at, own in enumerate(discards)}
    melds = [[meld for meld in player["melds"] if meld["tiles"]] for player in players]
    chows = [Counter(m["tiles"][0] for m in own if m["type"] == "chow") for own in melds]
    pungs = [{m["tiles"][0]: len(m["tiles"]) for m in own if m["type"] != "chow"} for own in melds]
    return {
        "hand": [held[tile] > fewer for fewer in range(4) for tile in TILES],
        "drawn": [tile == view["drawn"] for tile in TILES],
        "offer": [tile == offer.get("tile") for tile in TILES],
        "offer_seat": [player["seat"] == offer.get("seat") for player in players],
        "spare": [tile in kept for tile in TILES],
        "useful": [tile in view["useful"] for tile in TILES],
        "unseen": [view["unseen"][tile] for tile in TILES],
        "shanten": [shanten == min(view["shanten"], 6) for shanten in range(-1, 7)],
        "discards": [ages.get((own["seat"], tile), 0) for own in players for tile in TILES],
        "melds": [
            own.get(tile, 0)
            for pair in zip(chows, pungs, strict=True)
            for own in pair
            for tile in TILES
        ],
        "flowers": [len(player["flowers"]) for player in players],
    }


def pig_kill_fields(view):
    def turned(each):
        own = view["seat"] - 1
        return [*each[own:], *each[:own]]

    def padded(each, length=10):
        return [*each, *[0] * (length - len(each))]

    def acts(pig):
        by_other = zip(pig["attacked"], pig["protected"], pig["spared"], strict=True)
        return [count for counts in turned([*by_other]) for count in counts]

    pigs = turned(view["pigs"])
    roles, standings = ["lord", "loyalist", "rebel"], ["hidden", "suspect", "lord_side", "rebel"]
    return {
        "role": [view["role"] == role for role in roles],
        "hand": [min(30, view["hand"].count(card)) for card in "KDPJFNZW"],
        "player": padded([pig["seat"] == view["player"] for pig in pigs]),
        "health": padded([pig["health"] for pig in pigs]),
        "known_role": padded([pig["role"] == role for pig in pigs for role in roles], 30),
        "standing": padded([pig["standing"] == own for pig in pigs for own in standings], 40),
        "acts": padded([min(30, count) for pig in pigs for count in padded(acts(pig), 30)], 300),
    }


def baohuang_fields(view):
    own = view["seat"] - 1
    players = view["players"][own:] + view["players"][:own]
    to_beat = view["to_beat"] or {"cards": [], "seat": None}
    return {
        "hand": [view["hand"].count(rank) for rank in RANKS],
        "unseen": [view["unseen"].count(rank) for rank in RANKS],
        "to_beat": [to_beat["cards"].count(rank) for rank in RANKS],
        "to_beat_seat": [player["seat"] == to_beat["seat"] for player in players],
        "played": [player["played"].count(rank) for player in players for rank in RANKS],
        "cards_left": [player["cards_left"] for player in players],
        "role": [view["role"] == role for role in ["emperor", "guard", "commoner"]],
        "guard": [player["seat"] == view["guard"] for player in players],
    }


def as_text(name, request):
    """The text in the protocol of an action's name."""
    if name.startswith("duel +"):
        return f"duel {(request['seat'] - 1 + int(name[6:])) % len(request['view']['pigs']) + 1}"
    return re.sub(" (on ..|concealed|added)$", "", name)


@pytest.mark.parametrize(("game", "options"), SETUPS)
def test_an_episode_is_the_game_that_replay_tells(game, options):
    fields = {"pig-kill": pig_kill_fields, "baohuang": baohuang_fields}.get(game, mahjong_fields)
    data = paiju.record(game, deals=3, index=3, set=options)
    env = paiju.VectorEnv(game, set=options, index=3)
    step = env.reset()
    for index in range(3, 6):
        moves = np.flatnonzero(data.index == index)
        asked = {
            seat: iter(replay(game, options, index, f"--seat={seat}", f"--request=1..{count}")[1:])
            for seat, count in Counter(data.seat[moves].tolist()).items()
        }
        for move in moves:
            request = next(asked[data.seat[move]])
            assert (step.index[0], step.seat[0]) == (request["table"], request["seat"])
            assert (step.obs[0] == data.obs[move]).all() and (step.mask[0] == data.mask[move]).all()
            names = [env.layout.actions[number] for number in np.flatnonzero(step.mask[0])]
            assert sorted(as_text(name, request) for name in names) == sorted(request["legal"])
            for name, cells in fields(request["view"]).items():
                assert step.obs[0, env.layout.fields[name]].tolist() == cells, name
            step = env.step(data.action[[move]])
            assert step.done[0] == (move == moves[-1]) and (step.done[0] or not step.reward.any())
        assert step.ended_index[0] == index
        assert (step.reward[0, data.seat[moves] - 1] == data.payoff[moves]).all()
        end = replay(game, options, index, "--json")[-2]
        won = [(role == "rebel") == (end["winner"] == "rebels") for role in end.get("roles", [])]
        assert (step.reward[0] > 0).tolist() == won or step.reward[0].tolist() == end["scores"]


@pytest.mark.parametrize(
    ("game", "options", "place", "others"),
    [
        ("pig-kill", {}, "rebels", "random"),
        ("mahjong-official", {}, 3, "random"),
        ("baohuang", {"rules": "rizhao"}, "guard", "random"),
        ("baohuang", {"rules": "rizhao"}, "emperor", "counter"),
    ],
)
def test_a_place_among_others_gets_the_payoffs_of_a_run(game, options, place, others):
    def last_legal(obs, mask):
        return mask.shape[1] - 1 - mask[:, ::-1].argmax(axis=1)

    env = paiju.VectorEnv(game, 5, place=place, others=others, set=options, seed=9)
    step, rewards = env.reset(), {}
    while step.index.min() < 30:
        step = env.step(last_legal(step.obs, step.mask))
        rewards |= zip(step.ended_index[step.done], step.reward[step.done].tolist(), strict=True)
    assert env.skipped == step.index.max() + 1 - len({*rewards, *step.index})
    assert (env.skipped > 0) == (place == "guard")

    bots = [others, f"{place}=mine"]
    program = {"mine": paiju.Policy(last_legal, batch=7)}
    results = paiju.run(game, deals=30, seed=9, set=options, bot=bots, program=program, rows=True)
    rows = results.games(game).set_index("index")
    column, won = {
        "pig-kill": ("lord_win", lambda reward: reward[0] > 0),
        "mahjong-official": ("seat_3_score", lambda reward: reward[2]),
        "baohuang": ("emperor_score", None),
    }[game]
    for index in filter(rewards.__contains__, range(30)):
        seat = rows.loc[index].get("emperor_seat")
        ours = won(rewards[index]) if won else rewards[index][int(seat) - 1]
        assert ours == rows.loc[index, column]
    assert len(rewards) > 20


@pytest.mark.parametrize("game", GAMES)
def test_threads_change_nothing_and_old_steps_stay_as_they_were(game):
    envs = [paiju.VectorEnv(game, 40, place=2, others="random", threads=n) for n in (1, 3)]
    steps, chance, kept, ended = [env.reset() for env in envs], np.random.default_rng(1), [], 0
    for number in range(60):
        assert_same(*steps)
        if number % 7 == 0:
            kept.append((steps[0].mask[::2], steps[0].mask[::2].copy()))
        actions = any_legal(steps[0].mask, chance)
        steps = [env.step(actions) for env in envs]
        ended += steps[0].done.sum()
    assert ended > 20 and all((view == copy).all() for view, copy in kept)
    assert_same(envs[0].reset(), paiju.VectorEnv(game, 40, place=2, others="random").reset())


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_forked_process_goes_on_without_the_threads():
    env = paiju.VectorEnv("mahjong", 64, threads=2)
    pieces = paiju.record("mahjong", deals=40, piece=10, threads=2)
    child = multiprocessing.get_context("fork").Process(target=lambda: (env.reset(), [*pieces]))
    child.daemon = True
    child.start()
    child.join(30)
    assert child.exitcode == 0


def test_a_refused_step_changes_nothing():
    env, twin = paiju.VectorEnv("mahjong", 3), paiju.VectorEnv("mahjong", 3)
    with pytest.raises(paiju.BadInputError, match="call reset first"):
        env.step([0, 0, 0])
    step, _ = env.reset(), twin.reset()
    good = step.mask.argmax(axis=1)
    for actions, message in [
        ([*good[:2], 0], r"row 2, which is deal 2, action 0 \(pass\) is masked"),
        ([*good[:2], 269], "there is no action 269"),
        (good[:2], r"shape \(2,\), and need \(3,\)"),
        (good[:, None], r"shape \(3, 1\)"),
        (good * 1.0, "must be integers"),
    ]:
        with pytest.raises(paiju.BadInputError, match=message):
            env.step(actions)
    with pytest.raises(ValueError, match="read-only"):
        step.mask[0, 0] = True
    assert_same(env.step(good.astype(np.uint16)), twin.step(good[::-1].copy()[::-1]))


@pytest.mark.parametrize(
    ("game", "keywords", "message"),
    [
        ("1a2b", {}, "no observations: use pig-kill, mahjong, baohuang or mahjong-official"),
        ("majong", {}, "mahjong"),
        ("mahjong", {"n": 0}, "n cannot be 0"),
        ("mahjong", {"n": 65537}, "to 65,536"),
        ("mahjong", {"seed": -1}, "seed cannot be -1"),
        ("mahjong", {"index": 10**12}, "there is no deal"),
        ("mahjong", {"place": 5}, "seat 5"),
        ("mahjong", {"others": "useful"}, "give place="),
        ("mahjong", {"place": 1, "others": "nobody"}, "nobody(?!.*--program)"),
        ("mahjong", {"place": 1, "others": ["useful", "random"]}, "no grid"),
        ("mahjong", {"place": 1, "others": paiju.Bot(len)}, "only built-in bots"),
        ("mahjong", {"set": {"reserve": [0, 14]}}, "no grid"),
        ("baohuang", {"set": {"play": False}}, "nobody decides"),
        ("pig-kill", {"set": {"rebels": 0}, "place": "rebels"}, "nothing was asked|nobody decides"),
    ],
)
def test_an_environment_that_cannot_be_is_refused(game, keywords, message):
    with pytest.raises(paiju.BadInputError, match=message):
        paiju.VectorEnv(game, **keywords).reset()


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(("game", "options"), SETUPS)
def test_pettingzoos_own_checks(game, options):
    api_test(paiju.pettingzoo(game, set=options), num_cycles=200)
    seed_test(lambda: paiju.pettingzoo(game, set=options), num_cycles=100)


def test_pettingzoo_plays_the_deals_of_its_seed():
    env, data = paiju.pettingzoo("mahjong"), paiju.record("mahjong", deals=2, seed=5)
    env = pickle.loads(pickle.dumps(env))
    for index in range(2):
        env.reset(seed=None if index else 5)
        moves, payoffs = iter(np.flatnonzero(data.index == index)), {}
        for agent in env.agent_iter():
            seen, payoffs[agent], is_over, _, info = env.last()
            move = None if is_over else next(moves)
            assert is_over or (seen["observation"] == data.obs[move]).all()
            assert info == {"index": index}
            env.step(None if is_over else data.action[move])
        own = data.index == index
        assert [payoffs[f"seat_{seat}"] for seat in data.seat[own]] == data.payoff[own].tolist()


def test_a_recording_is_the_same_in_pieces_and_of_one_place():
    keywords = {"deals": 70, "bot": ["random", "2=useful"], "seed": 3}
    whole = paiju.record("mahjong", threads=1, **keywords)
    pieces = list(paiju.record("mahjong", piece=30, threads=3, **keywords))
    assert [len(set(piece.index)) for piece in pieces] == [30, 30, 10]
    assert_same(
        whole, paiju.Recording(*map(np.concatenate, zip(*map(arrays, pieces), strict=True)))
    )
    own = paiju.Recording(*(array[whole.seat == 2] for array in arrays(whole)))
    assert_same(own, paiju.record("mahjong", place=2, **keywords))


def test_a_recording_that_is_too_large_is_refused():
    with pytest.raises(paiju.BadInputError, match="limit is 2,147,483,648.*piece="):
        paiju.record("baohuang", deals="1M")
    with pytest.raises(paiju.BadInputError, match="limit of 1,000 bytes"):
        paiju.record("baohuang", deals=1, max_bytes=1000)
    assert len(next(paiju.record("baohuang", deals="1e9", piece=2)).action) > 50


@pytest.mark.parametrize("game", GAMES)
def test_the_manual_lists_every_field(game):
    layout = paiju.layout(game)
    heading = {"pig-kill": "Pig Kill", "baohuang": "Baohuang"}.get(game, "Mahjong")
    text = MANUAL.partition(f"\n### {heading}\n")[2].partition("\n#")[0]
    other = {"mahjong": "Official:", "mahjong-official": "`mahjong`:"}.get(game, "\0")
    rows = [
        row
        for row in re.findall(r"^\| (`.*?) \| ([\d ×]+) \|(.*)", text, re.MULTILINE)
        if other not in row[2]
    ]
    listed = [
        (name, eval(cells.replace("×", "*")))
        for names, cells, _ in rows
        for name in re.findall(r"`(\w+)`", names)
    ]
    assert listed == [(name, span.stop - span.start) for name, span in layout.fields.items()]
    assert f"| `{game}` | {layout.version} | {layout.size:,} | {len(layout.actions):,} |" in MANUAL


def test_official_actions_have_the_competitions_numbers():
    names = paiju.layout("mcr").actions
    assert len(names) == 235 and names == paiju.layout("mahjong").actions[:235]
    assert names[:36] == ("pass", "win", *(f"discard {tile}" for tile in TILES))
    # Suit 1 is bamboo, the middle rank is 5, and the claimed tile is the last.
    assert names[36 + 21 * 1 + 3 * (5 - 2) + 2] == "chow 456s on 6s"
    assert names[99::34] == ("pung 1m", "kong 1m", "kong 1m concealed", "kong 1m added")


@pytest.mark.parametrize(
    ("game", "digest"),
    [
        ("pig-kill", "3e1915f35dab01ab"),
        ("mahjong", "1fa8f1ed59fe9259"),
        ("mahjong-official", "ec03ada801f95877"),
        ("baohuang", "32efbb131c9c33fc"),
    ],
)
def test_version_1_of_a_layout_stays_as_it_is(game, digest):
    options = [options for own, options in SETUPS if own == game][-1]
    data = paiju.record(game, deals=20, set=options)
    numbers = data.action.astype("<i8")
    assert hashlib.sha256(b"".join([data.obs, data.mask, numbers])).hexdigest()[:16] == digest


def test_the_command_loads_neither_numpy_nor_pandas():
    words = [sys.executable, "-X", "importtime", "-m", "paiju", "--version"]
    ran = subprocess.run(words, capture_output=True, text=True, check=True)
    assert ran.stdout.startswith("paiju ") and "paiju._native" in ran.stderr
    assert "numpy" not in ran.stderr and "pandas" not in ran.stderr


def test_the_stubs_name_what_the_native_module_has():
    stubs = ast.parse((ROOT / "python/paiju/_native.pyi").read_text(encoding="utf-8")).body
    declared = {getattr(node, "name", None) or ast.unparse(node).split(":")[0] for node in stubs}
    assert set(_native.__all__) <= declared
    for node in stubs:
        if isinstance(node, ast.ClassDef) and node.name in _native.__all__:
            methods = {name for name in vars(getattr(_native, node.name)) if name[0] != "_"}
            assert {method.name for method in node.body} == methods | {"__new__"}


@pytest.mark.parametrize(
    "text",
    [
        MANUAL,
        (ROOT / "docs/python.md").read_text(encoding="utf-8").split("## Functions as bots")[1],
    ],
    ids=["learning", "functions"],
)
def test_the_manuals_code_runs(text, tmp_path):
    blocks = re.findall("```python\n(.*?)```", text.partition("## Results")[0], re.DOTALL)
    subprocess.run([sys.executable, "-c", "import paiju\n" + "".join(blocks)], check=True)
    assert list(tmp_path.glob("results/compare-*/compare.csv"))

"""Reports, opened in headless Chromium, mostly on a screen as narrow as a phone's."""

import shutil
from collections.abc import Iterator

import paiju
import pytest
from conftest import FIRST_LEGAL, Scratch
from playwright.sync_api import Browser, Page, expect, sync_playwright

WIDTH = 360
DESKTOP = 1280
STAY_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
]

FAULTY_CHARTS = """[...document.querySelectorAll("figure")].filter(figure => {
    const chart = figure.querySelector("svg"), box = chart.getBoundingClientRect();
    const words = [...chart.querySelectorAll("text")].map(word => word.getBoundingClientRect());
    return box.width <= 180 || box.height <= 30 || !words.length
        || !chart.querySelector("rect, circle, polyline, polygon, path")
        || words.some(word => word.left < box.left - 2 || word.right > box.right + 2);
}).map(figure => figure.textContent.slice(0, 80))"""
KINDS = {
    "run": "run -n 100",
    "question": "run baohuang -n 500 --hand '1=皇上 2x4' --given guard --by guard_seat"
    " --metric 'big=emperor_score>=6' --by emperor_jokers:emperor_place",
    "patterns": "run mahjong-official -n 60 --hand 1=123m456p11z",
    "bots": "run mahjong -n 20 --bot 2=useful,useful-claim,shanten,shanten-claim",
    "grid": "run pig-kill -n 50 --set pigs=5..8 --set rebels=1..4 --set arrows=0,2,5,20",
    "comparisons": "compare pig-kill script careful -n 50 --set rebels=1..3 --set strikes=10,50",
    "ratings": "compare baohuang team tidy greedy random -n 50 --field",
    "opponents": "compare baohuang team tidy greedy -n 50 --against team,tidy",
    "tuning": "tune pig-kill careful --vary suspicion=0..100 -n 5k",
    "review": "review mahjong --bot 1=random --place 1 --playouts 16",
    "tree": "solve --set symbols=6",
}


@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    chromium = shutil.which("chromium")
    assert chromium, "these tests need chromium on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=STAY_OFFLINE)


@pytest.fixture
def page(browser: Browser) -> Iterator[Page]:
    with browser.new_context(viewport={"width": WIDTH, "height": 740}) as context:
        yield context.new_page()


def open_report(page: Page, scratch: Scratch) -> list[str]:
    """Open the latest report, check what holds for any report, and give its charts' titles."""
    address = paiju.load(scratch.folder / "out").report.as_uri()
    requests, complaints = [], []
    page.on("request", lambda request: requests.append(request.url))
    # What the page's own policy blocks is never requested, but shows on the console.
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(error.message))
    page.goto(address)
    assert_fits(page)
    assert (requests, complaints) == ([address], [])

    # Each chart has a fair size, marks and words, and no word reaches out of it.
    assert page.evaluate(FAULTY_CHARTS) == []
    return page.locator("figcaption").all_inner_texts()


def assert_fits(page: Page) -> None:
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_page_opens_on_a_phone_and_on_a_desktop(page, scratch, kind, lang):
    scratch.run(f"{KINDS[kind]} --lang {lang}")
    assert open_report(page, scratch)
    assert page.locator(".answer").first.is_visible()
    page.set_viewport_size({"width": DESKTOP, "height": 800})
    assert open_report(page, scratch)


def test_a_wide_table_keeps_its_labels_and_says_that_it_goes_on(page, scratch):
    scratch.run("run pig-kill -n 50 --set pigs=4,5 --set strikes=10,20 --rotate")
    open_report(page, scratch)
    table = page.locator(".table").last
    expect(table.locator(".hint")).to_be_visible()
    label = table.locator("tbody th").first
    assert label.inner_text() == "1 pigs=4 strikes=10"
    before = label.bounding_box()
    assert table.evaluate("table => (table.scrollLeft = 9999, table.scrollLeft)") > 200
    assert label.bounding_box() == before and before["width"] < WIDTH * 0.55


def test_a_command_breaks_only_between_flags(page, scratch):
    scratch.run("run mahjong -n 5 --bot 2=shanten-claim --set thirteen_orphans=false --rotate")
    open_report(page, scratch)
    flags = page.locator(".command span").all()
    assert "--set thirteen_orphans=false" in [flag.inner_text() for flag in flags]
    boxes = [flag.bounding_box() for flag in flags]
    assert len({box["y"] for box in boxes}) > 1 and max(box["height"] for box in boxes) < 30


def test_a_default_run(page, scratch):
    scratch.run("run -n 500")
    titles = open_report(page, scratch)
    assert {"Win rate by place", "Turns in a game", "The card that calls the guard"} <= set(titles)
    for game in ("Pig Kill", "Cat Fishing", "1A2B", "Mahjong", "Baohuang"):
        section = page.locator("section", has=page.locator("h2", has_text=game))
        assert section.locator("figure").count() > 0, game
    assert page.locator(".command").inner_text().startswith("paiju run ")


def test_a_sweep_of_two_options(page, scratch):
    grid = '[[run]]\ngame = "pig-kill"\nset = { pigs = "5..10", rebels = "1..4" }'
    scratch.write("grid.toml", grid)
    scratch.run("sweep grid.toml -n 200")
    assert open_report(page, scratch)
    heat_map = page.locator("figure svg").first
    assert {"pigs", "rebels"} <= {
        text.strip() for text in heat_map.locator("text").all_text_contents()
    }
    assert heat_map.locator("rect").count() >= 6 * 4


def test_a_comparison(page, scratch):
    scratch.run("compare pig-kill random careful -n 500")
    assert open_report(page, scratch)
    assert "better" in page.locator("section").first.inner_text()
    assert "rebels" in page.locator("figure svg").first.text_content()


def test_a_ranking_shows_all_its_columns(page, scratch):
    scratch.run("compare baohuang team tidy counter -n 200")
    open_report(page, scratch)
    assert page.locator(".table").first.evaluate("table => table.scrollWidth <= table.clientWidth")
    assert not page.locator(".hint").first.is_visible()


def test_clicking_through_a_tree_leads_to_the_secret(page, scratch):
    scratch.run("solve --set symbols=7")
    assert len(open_report(page, scratch)) == 3
    secret = max(scratch.rows("secrets.csv"), key=lambda row: int(row["guesses"]))
    steps = [step.removeprefix("c").split("=") for step in secret["path"].split()]
    guesses, replies = zip(*steps, strict=True)
    assert len(guesses) > 4 and "c" + guesses[-1] == secret["secret"]

    level = page.locator(".tree form > div")
    for guess, reply, following in zip(guesses, replies, guesses[1:], strict=False):
        assert level.locator(":scope > h4 b").inner_text() == guess
        line = level.locator(":scope > label, :scope > p").filter(has_text=reply)
        assert line.is_visible() and line.locator("b").inner_text() == following
        level = line.locator("+ div")
        if following != guesses[-1]:
            assert not level.is_visible()
            line.click()
    assert "✓" in line.inner_text()
    headings = page.locator(".tree h4:visible").all_inner_texts()
    assert headings == [f"Guess {at}: {guess}" for at, guess in enumerate(guesses[:-1], 1)]
    assert_fits(page)


def test_a_tapped_reply_stays_where_it_is_and_the_tree_starts_again(page, scratch):
    scratch.run("solve --set symbols=7")
    open_report(page, scratch)
    key = page.locator(".tree .note").inner_text()
    assert "✓" in key and "left”" in key
    replies = page.locator(".tree form > div > label")
    replies.nth(1).click()
    page.locator(".tree label:has(:checked) + div > label").first.click()
    other = replies.nth(5)
    other.evaluate("label => label.scrollIntoView({block: 'center'})")
    before = other.bounding_box()
    other.click()
    assert other.bounding_box() == before
    assert page.locator(".tree h4:visible").count() == 2
    page.get_by_role("button", name="Start again").click()
    assert page.locator(".tree h4:visible").all_inner_texts() == ["Guess 1: 0123"]


def test_markup_in_a_parameter_stays_text(page, scratch):
    bot = scratch.write("bot.py", FIRST_LEGAL)
    markup = "</text></svg><mark>hello</mark>"
    scratch.run(f"run pig-kill -n 5 --bot 'lord=mine:note={markup},<mark>'", bot=bot)
    assert open_report(page, scratch)
    assert markup in page.locator("table").first.inner_text()
    assert "<mark>" in page.locator("figure svg").first.text_content()
    assert page.locator("mark").count() == 0

"""Reports, opened in headless Chromium on a screen as narrow as a phone's."""

import shutil
from collections.abc import Iterator

import paiju
import pytest
from conftest import FIRST_LEGAL, Scratch
from playwright.sync_api import Browser, Page, sync_playwright

WIDTH = 360
STAY_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
]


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
    page.goto(address, wait_until="networkidle")
    assert (requests, complaints) == ([address], [])
    assert_fits(page)

    for figure in page.locator("figure").all():
        chart = figure.locator("svg").first
        box = chart.bounding_box()
        assert box and box["width"] > WIDTH / 2 and box["height"] > 30
        assert chart.locator("text").count() > 0
        assert chart.locator("rect, circle, polyline, polygon, path").count() > 0
    return page.locator("figcaption").all_inner_texts()


def assert_fits(page: Page) -> None:
    assert page.evaluate("document.documentElement.scrollWidth") <= WIDTH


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


def test_clicking_through_a_tree_leads_to_the_secret(page, scratch):
    scratch.run("solve --set symbols=7")
    assert len(open_report(page, scratch)) == 1
    secret = max(scratch.rows("secrets.csv"), key=lambda row: int(row["guesses"]))
    steps = [step.removeprefix("c").split("=") for step in secret["path"].split()]
    guesses, replies = zip(*steps, strict=True)
    assert len(guesses) > 4 and "c" + guesses[-1] == secret["secret"]

    node = page.locator("section.tree")
    assert node.locator("b").first.inner_text() == guesses[0]
    for reply, guess in zip(replies[:-1], guesses[1:], strict=True):
        lines = node.locator(
            ":scope > details > summary, :scope > p, :scope > div > details > summary"
        )
        line = lines.filter(has_text=reply)
        assert line.is_visible() and line.locator("b").inner_text() == guess
        node = line.locator("..")
        if guess != guesses[-1]:
            assert not node.locator(":scope > :not(summary)").first.is_visible()
            line.click()
    assert_fits(page)


def test_markup_in_a_parameter_stays_text(page, scratch):
    bot = scratch.write("bot.py", FIRST_LEGAL)
    markup = "</text></svg><mark>hello</mark>"
    scratch.run(f"run pig-kill -n 5 --bot 'lord=mine:note={markup},<mark>'", bot=bot)
    assert open_report(page, scratch)
    assert markup in page.locator("table").first.inner_text()
    assert "<mark>" in page.locator("figure svg").first.text_content()
    assert page.locator("mark").count() == 0

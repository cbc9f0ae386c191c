"""The commands and the Python code of the READMEs and the manual, run in order, on fewer deals."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import pytest
from conftest import ROOT

PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")])
SHELLS = {"sh", "bash", "console"}
# These build or install paiju, need a cluster, or serve until they are stopped.
NOT_RUN = re.compile(r"(^|&& |=\$\(|=\S+ )(cargo|pip|sbatch|dask|jupyter) ")
# Python code that needs a cluster, and a page whose code `test_learning.py` runs in full.
NEEDS_CLUSTER, RUN_ELSEWHERE = "tcp://", "learning.md"
MOST_DEALS = 1000

FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
SAVE_AS = re.compile(r"(?:\b[Ss]ave|存)[^`]*`([\w-]+\.\w+)`")
INLINE = re.compile(r"`(paiju (?:--help|[a-z]+ \w[^`]*))`")
PLACEHOLDER = re.compile(r"\b[A-Z]+\b|游戏名")
DEALS = re.compile(r" (?:-n|--deals|--games) (\d+)([kM万亿]?)(?!\S)")
DEALS_KEYWORD = re.compile(r"\bdeals=([\d_]+)")
TIME = re.compile(r"Took [\d.]+ s")
LINK = re.compile(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)")


@dataclass
class Block:
    introduction: str
    language: str
    text: str

    def commands(self) -> list[str]:
        if self.language not in SHELLS:
            return []
        lines = [line.strip() for line in self.text.replace("\\\n", "").splitlines()]
        if self.language == "console":
            lines = [line[2:] for line in lines if line.startswith("$ ")]
        return [command for line in lines if (command := re.sub(r"(^|\s+)#.*", "", line))]


def blocks(page: Path) -> Iterator[Block]:
    text = page.read_text(encoding="utf-8")
    for fence in FENCE.finditer(text):
        yield Block(text[: fence.start()].rstrip().rpartition("\n\n")[2], *fence.groups())


def lightened(command: str) -> str:
    """The same command with a cap on its work."""
    if re.search(r"\bpaiju solve\b(?!.*--check)", command):
        command = re.sub(r" --time-limit \d+", "", command)
        return command.replace("paiju solve", "paiju solve --time-limit 1")
    if "paiju review" in command:
        return DEALS.sub(" -n 2", command).replace("paiju review", "paiju review --playouts 16")
    if "paiju tune" in command:
        return DEALS.sub("", command).replace("paiju tune", f"paiju tune -n {MOST_DEALS}")
    if "--simulate" in command:
        return re.sub(r"--simulate \d+", "--simulate 50", command)
    if "--less-luck" in command:
        return DEALS.sub(" -n 20", command)
    if asked := DEALS.search(command):
        deals = int(asked[1]) * {"": 1, "k": 10**3, "M": 10**6, "万": 10**4, "亿": 10**8}[asked[2]]
        return DEALS.sub(f" -n {min(deals, MOST_DEALS)}", command)
    return re.sub(r"\bpaiju (run|compare|sweep)\b", rf"\g<0> -n {MOST_DEALS}", command)


def with_fewer_deals(code: str) -> str:
    return DEALS_KEYWORD.sub(lambda asked: f"deals={min(int(asked[1]), MOST_DEALS)}", code)


def here_document(command: str, text: str) -> str:
    return f"{command} <<'END OF FILE'\n{text}END OF FILE"


def script(page: Path) -> list[str]:
    """All that a reader of the page would save and run, but for its `console` blocks."""
    steps, code = [], []
    for block in blocks(page):
        if block.language in SHELLS - {"console"}:
            typed = (line.replace("cargo run --release -- ", "paiju ") for line in block.commands())
            steps += [lightened(command) for command in typed if not NOT_RUN.search(command)]
        elif block.language not in SHELLS and (file := SAVE_AS.search(block.introduction)):
            steps.append(here_document(f"cat > {file[1]}", block.text))
        elif block.language == "python" and NEEDS_CLUSTER not in block.text:
            code.append(with_fewer_deals(block.text))
    if code and page.name != RUN_ELSEWHERE:
        steps.append(here_document("python3 -", "".join(code)))
    inline = INLINE.findall(FENCE.sub("", page.read_text(encoding="utf-8")))
    return steps + [lightened(command) for command in inline if not PLACEHOLDER.search(command)]


def run_in_shell(steps: list[str], folder: Path) -> str:
    # So that `python3` is the one that has the package.
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    ran = subprocess.run(
        ["bash", "-euxo", "pipefail", "-c", "\n".join(steps)],
        cwd=folder,
        env=os.environ | {"PATH": path, "LANGUAGE": "en"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=600,
        check=False,
    )
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


def test_no_command_is_overlooked():
    assert all(script(page) for page in ROOT.glob("README*.md"))
    for page in PAGES:
        found = list(blocks(page))
        text = page.read_text(encoding="utf-8")
        assert text.count("```") == 2 * len(found), page
        assert not re.search(r"^ {4,}paiju ", FENCE.sub("", text), re.MULTILINE), page
        for block in found:
            if block.language in SHELLS:
                assert block.commands(), f"{page} has a shell block with no command"
            else:
                stray = re.search(r"^\s*(\$ |paiju [a-z]).*", block.text, re.MULTILINE)
                assert not stray, f"{page} has a command outside a shell block"


@pytest.mark.parametrize(
    "block",
    [
        pytest.param(block, id=page.name)
        for page in PAGES
        for block in blocks(page)
        if block.language == "console"
    ],
)
def test_a_console_block_shows_real_output(block, tmp_path):
    shown = re.sub(r"^\$ .*\n", "", block.text, flags=re.MULTILINE)
    assert TIME.sub("", run_in_shell(block.commands(), tmp_path)) == TIME.sub("", shown)


@pytest.mark.parametrize("page", [*PAGES, ROOT / "results/README.md"], ids=lambda page: page.name)
def test_the_links_of_a_page_lead_somewhere(page):
    for file, anchor in LINK.findall(page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", line.lower()).replace(" ", "-") for line in headings]
            assert anchor in anchors, f"{file}#{anchor}"


@pytest.mark.parametrize("page", list(filter(script, PAGES)), ids=lambda page: page.name)
def test_the_commands_of_a_page_succeed(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    run_in_shell(script(page), tmp_path)

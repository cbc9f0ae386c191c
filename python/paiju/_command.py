"""Runs the `paiju` executable as a child that never outlives the call."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from paiju import _errors
from paiju._errors import BadInputError, PaijuError

_POLL_SECONDS = 0.2
_FAILURE = re.compile(r"^(?:error|interrupted): ", re.MULTILINE)
# Its input ends only when this process dies, which no `finally` would notice.
_WATCHDOG = "import os, signal, sys; sys.stdin.read(); os.kill(int(sys.argv[1]), signal.SIGTERM)"


def executable() -> str:
    """The command that came with this interpreter's packages, or else the one on the path."""
    user = sysconfig.get_path("scripts", sysconfig.get_preferred_scheme("user"))
    found = (
        shutil.which("paiju", path=sysconfig.get_path("scripts"))
        or shutil.which("paiju")
        or shutil.which("paiju", path=user)
    )
    if found is None:
        raise PaijuError(
            f"the paiju command is neither beside {sys.executable} nor on PATH: "
            "install the package again with pip"
        )
    return found


def _echo(line: str) -> None:
    print(line, file=sys.stderr)


class _Messages:
    """Sorts the child's standard error into warnings, the final error, and other lines."""

    def __init__(self, file: BinaryIO, warn: Callable[[str], None], say: Callable[[str], None]):
        self._file, self._warn, self._say = file, warn, say
        self._held = b""

    def pass_on(self) -> None:
        """Deal with the whole lines that come before anything that may be the final error."""
        *lines, rest = (self._held + self._file.read()).split(b"\n")
        for at, line in enumerate(lines):
            text = line.decode(errors="replace")
            if _FAILURE.match(text):
                rest = b"\n".join([*lines[at:], rest])
                break
            self._tell(text)
        self._held = rest

    def finish(self, failed: bool) -> str:
        """Deal with the rest, and return the final error."""
        text, message = (self._held + self._file.read()).decode(errors="replace"), ""
        # A bot shares the stream, and may have printed errors of its own before.
        if failed and (labels := list(_FAILURE.finditer(text))):
            text, message = text[: labels[-1].start()], text[labels[-1].end() :]
        for line in text.splitlines():
            self._tell(line)
        return message.partition("\n\nFor more information")[0].partition("\n\nUsage:")[0].strip()

    def _tell(self, line: str) -> None:
        if line.startswith("warning: "):
            self._warn(line.removeprefix("warning: "))
        else:
            self._say(line)


@contextmanager
def _child(words: list[str], stderr: BinaryIO) -> Iterator[subprocess.Popen[bytes]]:
    # In a session of its own it gets one signal, ours. With the terminal's or the notebook's
    # as well it would get two, and quit without writing its CSV files.
    child = subprocess.Popen(
        [executable(), *words],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=stderr,
        # Jupyter sets this, and the colours would hide the labels of the messages.
        env={name: value for name, value in os.environ.items() if name != "CLICOLOR_FORCE"},
        start_new_session=True,
    )
    watchdog = None
    try:
        watchdog = subprocess.Popen(
            [sys.executable, "-I", "-S", "-c", _WATCHDOG, str(child.pid)],
            stdin=subprocess.PIPE,
            start_new_session=True,
        )
        yield child
    finally:
        # The first signal asks it to save. If the user will not wait, the next one ends it.
        while child.poll() is None:
            with suppress(KeyboardInterrupt):
                child.terminate()
                child.wait()
        if watchdog:
            watchdog.kill()
            watchdog.communicate()


def call(
    words: list[str],
    tick: Callable[[], None] = lambda: None,
    warn: Callable[[str], None] = _errors.warn,
    say: Callable[[str], None] = _echo,
) -> None:
    """Run the command to its end. `tick` is called as it goes, and stops it by raising."""
    with (
        tempfile.TemporaryDirectory(prefix="paiju-") as scratch,
        Path(scratch, "stderr").open("ab") as sink,
        Path(scratch, "stderr").open("rb") as source,
    ):
        messages = _Messages(source, warn, say)
        try:
            with _child(words, sink) as child:
                while child.returncode is None:
                    with suppress(subprocess.TimeoutExpired):
                        child.wait(_POLL_SECONDS)
                    messages.pass_on()
                    tick()
        except KeyboardInterrupt:
            raise KeyboardInterrupt(messages.finish(failed=True)) from None
        message = messages.finish(failed=child.returncode != 0)
    if child.returncode != 0:
        kind = BadInputError if child.returncode == 2 else PaijuError
        raise kind(message or f"paiju was stopped, with status {child.returncode}")

"""Makes the files of the findings afresh, from the commands that they state.

A folder with `sweep.toml` gets new copies of the CSV files that it holds. A folder with
`solves.csv` has each row's `command` run, and the rest of the row filled in from its tree.
"""

import argparse
import csv
import json
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

RESULTS = Path(__file__).parent

# Runs paiju with these arguments, and returns the folder that it wrote.
Paiju = Callable[[list[str]], Path]


def repeat_sweep(folder: Path, paiju: Paiju) -> None:
    written = paiju(["sweep", str(folder / "sweep.toml")])
    for kept in folder.glob("*.csv"):
        shutil.copyfile(written / kept.name, kept)


def repeat_solves(folder: Path, paiju: Paiju) -> None:
    with (folder / "solves.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    for row in rows:
        written = paiju(shlex.split(row["command"])[1:])
        tree = json.loads((written / "tree.json").read_bytes())
        for key in ("length", "symbols", "repeats", "total", "worst", "proven"):
            row[key] = json.dumps(tree[key])
        row["strategy"] = tree["strategy"] or ""
        row["secrets"] = str(tree["root"]["secrets"])
        row["histogram"] = " ".join(map(str, tree["histogram"]))
        if row["tree"]:
            # White space is three quarters of the file.
            compact = json.dumps(tree, separators=(",", ":"))
            (folder / row["tree"]).write_bytes(f"{compact}\n".encode())
    with (folder / "solves.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def main() -> None:
    repeaters = {path.parent.name: repeat_sweep for path in RESULTS.glob("*/sweep.toml")}
    repeaters |= {path.parent.name: repeat_solves for path in RESULTS.glob("*/solves.csv")}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", metavar="FOLDER", help="default: all of them")
    parser.add_argument("--paiju", default="paiju", help="the program to run")
    parser.add_argument("--threads", help="default: every core")
    args = parser.parse_args()
    for name in args.folders:
        if name not in repeaters:
            parser.error(f"no finding {name!r}: choose from {', '.join(sorted(repeaters))}")
    if not shutil.which(args.paiju):
        parser.error(f"no program {args.paiju!r}: install paiju, or give its path with --paiju")
    flags = ["--quiet", *(["--threads", args.threads] if args.threads else [])]

    with tempfile.TemporaryDirectory() as scratch:

        def paiju(arguments: list[str]) -> Path:
            out = tempfile.mkdtemp(dir=scratch)
            subprocess.run([args.paiju, *arguments, *flags, "--out", out], check=True)
            return Path(out)

        for name in args.folders or sorted(repeaters):
            print(name, flush=True)
            repeaters[name](RESULTS / name, paiju)


if __name__ == "__main__":
    main()

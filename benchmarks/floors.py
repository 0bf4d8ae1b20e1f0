"""Fail if a score on the corpus is worse than its recorded limit: `python -m benchmarks.floors CORPUS`.

The shipped model has seen these pages, so the scores only guard against regressions. `benchmarks.accuracy` gives the
figures to expect on other sites.
"""

import argparse
import re
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

LIMITS_FILE = Path(__file__).with_name("floors.toml")
_FIGURE = re.compile(r"^(\S.*?) +(\d+\.\d+) +n=\d+$", re.MULTILINE)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.floors", description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder of labelled pages, with score.py beside it")
    corpus = parser.parse_args().corpus.resolve()
    script = corpus.parent / "score.py"
    if not (corpus.is_dir() and script.is_file()):
        print(f"Scores are not checked: there is no corpus at {corpus} with score.py beside it.")
        return
    command = [sys.executable, str(script), "--corpus", str(corpus)]
    report = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    print(report, end="")
    scores = {name: float(value) for name, value in _FIGURE.findall(report)}
    if failures := list(_failures(scores)):
        sys.exit("\n".join(failures))
    print(f"Every score is within its limit in {LIMITS_FILE.name}.")


def _failures(scores: dict[str, float]) -> Iterator[str]:
    limits = tomllib.loads(LIMITS_FILE.read_text(encoding="utf-8"))
    for kind, sign in (("floor", 1), ("ceiling", -1)):
        for name, limit in limits[kind].items():
            if name not in scores:
                yield f"{name} was not scored"
            elif sign * scores[name] < sign * limit:
                yield f"{name} is {scores[name]:.3f}, past its {kind} of {limit:.3f}"


if __name__ == "__main__":
    main()

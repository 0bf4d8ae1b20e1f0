"""The check of the corpus's scores fails on a regression, and says when it cannot run."""

import subprocess
import sys
import tomllib

import pytest

from benchmarks.floors import LIMITS_FILE
from tests.support.commands import PROJECT

LIMITS = tomllib.loads(LIMITS_FILE.read_text(encoding="utf-8"))


def check(corpus):
    command = [sys.executable, "-m", "benchmarks.floors", corpus]
    return subprocess.run(command, cwd=PROJECT, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("changed", "message"),
    [
        ({}, ""),
        ({"news F1": 0.5}, "news F1 is 0.500, past its floor"),
        ({"pages that raised": 1}, "pages that raised is 1.000, past its ceiling"),
        ({"title": None}, "title was not scored"),
    ],
)
def test_a_score_past_its_limit_fails(tmp_path, changed, message):
    scores = LIMITS["floor"] | LIMITS["ceiling"] | changed
    report = "\n".join(f"{name:28} {value:.3f}  n=9" for name, value in scores.items() if value is not None)
    (tmp_path / "score.py").write_text(f"print({report!r})")
    (tmp_path / "corpus").mkdir()
    result = check(tmp_path / "corpus")
    assert result.returncode == bool(message)
    assert message in result.stderr


def test_without_a_corpus_the_check_says_that_it_is_skipped(tmp_path):
    result = check(tmp_path / "corpus")
    assert result.returncode == 0
    assert "not checked" in result.stdout

"""The whole `readable-crawler extract` command, start-up included, beside Trafilatura's on the same file.

Run as `python -m benchmarks.command_line CORPUS`. Exits 1 if ours takes more CPU time in any row.
"""

import argparse
import gzip
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

SIZE_RANKS = {"median": 0.5, "large": 0.95}
OURS = [sys.executable, "-m", "readable_crawler", "-"]
PEER = [str(Path(sys.executable).with_name("trafilatura")), "--links", "--images"]
FORMS = {"HTML": ([], ["--html"]), "Markdown": (["--markdown"], ["--markdown"])}


def cpu_seconds(command: list[str], page: Path) -> float:
    # Both keep their bytecode, as an installed package does.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(page.with_name("bytecode"))}
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with page.open("rb") as file:  # Trafilatura takes a single page on standard input only
        subprocess.run(command, stdin=file, capture_output=True, check=True, env=environment)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder with .html.gz pages in its subfolders")
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    pages = sorted(arguments.corpus.glob("*/*.html.gz"), key=lambda path: (path.stat().st_size, path))
    if not pages:
        parser.error(f"no pages in {arguments.corpus}")

    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "page.html")
        for label, rank in SIZE_RANKS.items():
            size = page.write_bytes(gzip.decompress(pages[int(rank * len(pages))].read_bytes()))
            for form, (our_flags, peer_flags) in FORMS.items():
                commands = OURS + our_flags, PEER + peer_flags
                _warm_up, *runs = [[cpu_seconds(each, page) for each in commands] for _ in range(arguments.runs + 1)]
                ours, peer = map(median, zip(*runs, strict=True))
                ratios.append(ours / peer)
                print(f"{label} ({size // 1000} kB), {form}: ours {ours:.2f} s, peer {peer:.2f} s, {ratios[-1]:.2f}")
    return int(max(ratios) > 1)


if __name__ == "__main__":
    sys.exit(main())

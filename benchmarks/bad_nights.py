"""Crawl simulated sites that change and misbehave, night after night, and check each archive against a model.

python -m benchmarks.bad_nights
"""

import argparse
import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from tests.support.night_runner import NightRunner
from tests.support.simulation import Simulation
from tests.support.web import Web


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=1000)
    parser.add_argument("--sites", type=int, default=50)
    parser.add_argument("--nights", type=int, default=20, help="for each site")
    parser.add_argument("--kill-share", type=float, default=0.1, help="of the eventful nights")
    args = parser.parse_args()
    counts: Counter[str] = Counter()
    with closing(Web()) as web, closing(NightRunner()) as runner:
        for seed in range(args.first_seed, args.first_seed + args.sites):
            with tempfile.TemporaryDirectory() as folder:
                simulation = Simulation(seed, web, runner, Path(folder))
                try:
                    simulation.run(args.nights, kill_share=args.kill_share)
                except AssertionError as error:
                    print(f"seed {seed}, night {simulation.counts['nights']}: {error}", flush=True)
                    counts["sites that failed"] += 1
                counts.update(simulation.counts)
    print(", ".join(f"{name} {count:,}" for name, count in counts.most_common()))
    return 1 if counts["sites that failed"] else 0


if __name__ == "__main__":
    sys.exit(main())

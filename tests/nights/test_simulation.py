"""A few seeds of the simulation. `python -m benchmarks.bad_nights` runs a thousand nights."""

import pytest

from tests.support.simulation import Simulation


@pytest.mark.parametrize(("seed", "kill_share"), [(0, 0), (1, 0), (2, 0.2)])
def test_after_two_good_nights_the_archive_holds_what_the_site_does(seed, kill_share, web, runner, tmp_path):
    counts = Simulation(seed, web, runner, tmp_path).run(9, kill_share=kill_share)
    assert counts["faults"] and counts["articles checked"]

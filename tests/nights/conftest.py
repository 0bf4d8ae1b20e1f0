from contextlib import closing

import pytest

from tests.nights.scenarios import play, selected
from tests.support.night_runner import NightRunner
from tests.support.web import Web


@pytest.fixture(scope="session")
def runner():
    with closing(NightRunner()) as running:
        yield running


@pytest.fixture(scope="module")
def web():
    with closing(Web()) as serving:
        yield serving


@pytest.fixture(scope="module")
def failures(request, web, runner, tmp_path_factory):
    return play(selected(request, request.module.SCENARIOS), web, runner, tmp_path_factory.mktemp("nights"))

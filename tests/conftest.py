import os
import signal

import pytest
from hypothesis import HealthCheck, settings

from tests.support.s3 import S3Server
from tests.support.site import Site

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# A shell's background job ignores SIGINT, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def serve():
    """`serve(pages)` starts a `Site` that lasts for the test."""
    sites = []

    def start(pages=None, **options):
        sites.append(Site(pages, **options))
        return sites[-1]

    yield start
    for site in sites:
        site.close()


@pytest.fixture(scope="session")
def s3(tmp_path_factory):
    """It is slow to start, so the tests that use it share one process, as the xdist group "s3"."""
    server = S3Server(tmp_path_factory.mktemp("s3"))
    yield server
    server.close()


def pytest_sessionfinish(session):
    """A test skips where a program is missing. CI installs them all, so there a skip is a failure."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.released.courier import Courier, second_night


@pytest.fixture
def released(tmp_path):
    """A folder with a copy of the archive and the feeds that the first release wrote."""
    shutil.copytree(Path(__file__).with_name("data"), tmp_path, dirs_exist_ok=True)
    with closing(sqlite3.connect(tmp_path / "archive/ledger.sqlite")) as ledger, ledger:
        ledger.execute("UPDATE feeds SET address = replace(address, '/FOLDER', ?)", [str(tmp_path.resolve())])
    return tmp_path


@pytest.fixture
def courier():
    """The site as that release last saw it."""
    with closing(Courier(second_night())) as site:
        yield site

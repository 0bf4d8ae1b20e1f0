import mimetypes

import pytest

from tests.support.commands import PROJECT
from tests.support.site import Reply


@pytest.fixture
def demo_site(serve):
    folder = PROJECT / "examples/demo/site"
    pages = {
        f"/{path.relative_to(folder).as_posix()}": Reply(path.read_bytes(), content_type=mimetypes.guess_type(path)[0])
        for path in folder.rglob("*.*")
    }
    return serve(pages | {"/": pages["/index.html"]})

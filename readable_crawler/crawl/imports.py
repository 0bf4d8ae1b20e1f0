"""Run an import of WARC files and saved pages through the crawl's pipelines and feeds. For the command line."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from ..archive.archive import Archive
from ..extraction.errors import UsageError
from ..extraction.options import OPTION_TYPES
from ._feeds import check_feeds, set_feeds
from ._importing import ImportJob, ImportProgress, ImportSpider
from ._importing.inputs import list_files
from ._sources import read_arguments
from ._sources.arguments import read_spider_arguments
from ._spider.base import DEFAULT_FOLDER
from ._spider.exit_status import ExitStatus
from .run import project_settings, run_spider

__all__ = ["DEFAULT_FOLDER", "ImportProgress", "run_import"]

_ARGUMENTS = ("archive", "scope", "since", "until", "languages", "allow", "deny", "shard")
_ANY_SITE = "https://import.invalid/"  # stands for every site in the files, to hold the arguments
# With no handler, nothing can be downloaded, whatever a pipeline asks for.
_OFFLINE = {
    "DOWNLOAD_HANDLERS": dict.fromkeys(["http", "https", "data", "file", "ftp", "s3"]),
    "DOWNLOADER_MIDDLEWARES": {},
    "DOWNLOADER_MIDDLEWARES_BASE": {},
}


def run_import(
    paths: list[str],
    arguments: Mapping[str, str],
    feeds: list[str],
    overrides: Mapping[str, str],
    *,
    overwrite: bool,
    progress: ImportProgress,
    on_progress: Callable[[], None],
) -> ExitStatus:
    """`progress` is kept up to date, and `on_progress` may be called from any thread."""
    if unknown := next((name for name in arguments if name not in (*_ARGUMENTS, *OPTION_TYPES)), None):
        known = f"{', '.join(_ARGUMENTS)} and the extraction options"
        raise UsageError(f"import takes no argument {unknown!r}; it takes {known}")
    shard = read_spider_arguments(arguments).get("shard")  # it divides files here, and not sites
    plan = read_arguments({**arguments, "start": _ANY_SITE, "shard": None}, spider="news")
    settings = project_settings(overrides)
    settings.setdict(_OFFLINE, priority="cmdline")
    if feeds:
        set_feeds(settings, feeds, overwrite=overwrite)
    files = [file for path in paths for file in list_files(path, settings)]
    check_feeds(settings, archived=bool(plan.run.archive))
    files = [file for file in files if not shard or shard.holds(file.name)]
    progress.all_files = len(files)
    with ExitStack() as stack:
        # Without the user's archive, a temporary one still tells revisions from repeats.
        folder = plan.run.archive or Path(stack.enter_context(TemporaryDirectory(dir=settings["FEED_TEMPDIR"])))
        archive = stack.enter_context(closing(Archive.open(folder)))
        was_interrupted = archive.ledger.fact("unreported_since")
        job = ImportJob(
            files=files,
            source=plan.sources[0],
            archive=archive,
            keeps_responses=bool(plan.run.archive),
            progress=progress,
            on_progress=on_progress,
        )
        status = run_spider(ImportSpider, {"job": job}, settings)
        if not was_interrupted:  # an import is no nightly run, so `status` goes on showing the last of those
            archive.ledger.write("DELETE FROM facts WHERE name = 'unreported_since'")
    return ExitStatus(1, [archive.failure]) if archive.failure and not status.code else status

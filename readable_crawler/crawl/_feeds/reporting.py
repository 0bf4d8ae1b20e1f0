"""At the end of a run, assess each source's health and store the report."""

import re
from pathlib import PurePosixPath

from scrapy.settings import BaseSettings

from ...archive.archive import Archive
from ...archive.files import write_whole
from ...archive.health import HealthStatus
from ...archive.records import RunReport
from ...archive.reports import assess_sources, record_run, report_json
from ...archive.times import unique_name
from .destinations import Destination, OutputError
from .stores import store_at, writing_to


def finish_run(report: RunReport, archive: Archive | None, report_uri: str | None, settings: BaseSettings) -> list[str]:
    """Gives one line for each troubled source. What cannot be stored is added to `report.output_errors`."""
    verdicts = assess_sources(report, archive.ledger if archive else None)
    shard = "-shard-" + re.sub(r"\D+", "-of-", report.shard) if report.shard else ""
    name = f"{unique_name()}{shard}.json"
    if report_uri:
        try:
            _publish(report_json(report, verdicts), Destination.of(report_uri), name, shard, settings)
        except OutputError as error:
            report.output_errors.append(str(error))
    if archive:
        try:
            write_whole(archive.path / "reports" / name, report_json(report, verdicts))
        except OSError as error:
            archive.ledger.fail(error)
        record_run(report, archive.ledger)
        if not archive.commit() and archive.failure not in report.output_errors:
            report.output_errors.append(str(archive.failure))
    return [health.line for health in verdicts if health and health.status is not HealthStatus.OK]


def _publish(data: bytes, destination: Destination, unique: str, shard: str, settings: BaseSettings) -> None:
    """A folder gets a new file each run. A file is replaced, and each shard has one of its own."""
    with writing_to(destination):
        if destination.is_stream:
            destination.path.write_bytes(data)
            return
    store, name = store_at(destination, settings)
    file = PurePosixPath(name)
    store.put(unique if destination.is_folder else f"{file.stem}{shard}{file.suffix}", data)

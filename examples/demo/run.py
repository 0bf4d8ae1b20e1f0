"""Serve the sample site on loopback, crawl it with the real spider, and show what was written."""

import json
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parents[1]


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def main(output: Path) -> int:
    records, notes, archive = output / "articles.jsonl", output / "articles", output / "archive"
    records.unlink(missing_ok=True)
    for folder in (notes, archive):
        shutil.rmtree(folder, ignore_errors=True)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=HERE / "site")) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        # The pictures are downloaded, since the site is gone when the demo ends.
        arguments = ["-a", f"start=http://127.0.0.1:{server.server_port}/", "-a", "images=download"]
        feeds = ["-a", f"archive={archive.resolve()}"]
        feeds += ["-o", str(records.resolve()), "-o", f"{notes.resolve()}/:markdown"]
        shown = ["-a", f"archive={archive}", "-o", records, "-o", f"{notes}/:markdown"]
        print("$ scrapy crawl news", *arguments, *shown, flush=True)
        crawl = subprocess.run([sys.executable, "-m", "scrapy", "crawl", "news", *arguments, *feeds], cwd=PROJECT)
        server.shutdown()
    if crawl.returncode:
        return crawl.returncode
    print(f"\nJSON Lines: {records}")
    with records.open(encoding="utf-8") as lines:
        for record in map(json.loads, lines):
            counts = f"pages: {len(record['pages'])}, words: {record['word_count']}, pictures: {len(record['images'])}"
            print(f"  {record['title']} ({counts})")
    print("\nMarkdown:")
    for note in sorted(notes.rglob("*.md")):
        print(f"  {note}")
    program = Path(sys.executable).with_name("readable-crawler")
    shortest = program.relative_to(Path.cwd()) if program.is_relative_to(Path.cwd()) else program
    print(f"\nTo read and search the archive in your browser:\n  {shortest} serve --archive {archive}")
    return 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1] if len(sys.argv) > 1 else "output/demo")))

"""Play many scenarios at once, each on a site of its own, so that one real crawl a night serves them all.

A scenario is a generator function. It takes a `Case`, sets up its pages, and yields for each night to pass.
"""

from readable_crawler import open_archive
from tests.support.archives import last_report, properties
from tests.support.commands import records


class Case:
    """One scenario's site and sources, and what the archive holds of them."""

    def __init__(self, web, folder):
        self.web, self.folder = web, folder
        self.site = web.new_host()
        self.starts = [self.site.url()]
        self.arguments = {}
        self.summary = ""
        self.former_starts = set()

    @property
    def revisions(self):
        """The records in the JSON Lines feed."""
        return [each for each in records(self.folder / "all.jsonl") if each["source"] in self.former_starts]

    @property
    def latest(self):
        with open_archive(self.folder / "archive") as archive:
            return [archive.get(article_id) for article_id in dict.fromkeys(each["id"] for each in self.revisions)]

    @property
    def titles(self):
        """Of the live articles."""
        return sorted(each["title"] for each in self.latest if "state" not in each)

    @property
    def report(self):
        return next(
            each for each in last_report(self.folder / "archive")["sources"] if each["source"] == self.starts[0]
        )

    def article(self, title):
        (found,) = (each for each in self.latest if each["title"] == title)
        return found

    def note_path(self, title):
        (path,) = (self.folder / "vault").rglob(f"*-{self.article(title)['id'][:10]}.md")
        return path

    def note(self, title):
        return properties(self.note_path(title).read_text("utf-8"))


def play(scenarios, web, runner, folder, spider="news"):
    """Returns, by name, the exception with which each scenario failed, or None."""
    cases = {name: Case(web, folder) for name in scenarios}
    running = {name: scenario(cases[name]) for name, scenario in scenarios.items()}
    failures = dict.fromkeys(scenarios)
    while True:
        for name, steps in list(running.items()):
            try:
                next(steps)
            except Exception as error:
                failures[name] = None if isinstance(error, StopIteration) else error
                del running[name]
        if not running:
            return failures
        sources = [{"url": url, **cases[name].arguments} for name in running for url in cases[name].starts]
        web.write_sources(folder / "sites.toml", sources)
        web.begin_night()
        night = runner.crawl(
            folder, "all.jsonl", "vault/:markdown", spider=spider, sources="sites.toml", archive="archive"
        )
        web.end_night()
        assert night.status is not None and "Traceback" not in night.summary, night
        for name in running:
            cases[name].summary = night.summary
            cases[name].former_starts.update(cases[name].starts)


def selected(request, scenarios):
    """Those that this session's tests ask for, so that `-k` plays no others."""
    tests = (each for each in request.session.items if each.module is request.module and hasattr(each, "callspec"))
    names = {each.callspec.params.get("name") for each in tests}
    return {name: scenario for name, scenario in scenarios.items() if name in names}


class Scenarios(dict):
    def add(self, scenario):
        self[scenario.__name__] = scenario
        return scenario

    def add_for(self, variants):
        """One scenario for each variant, which the function takes after its case."""

        def add(scenario):
            for name, variant in variants.items():
                self[f"{scenario.__name__}[{name}]"] = lambda case, variant=variant: scenario(case, variant)
            return scenario

        return add


def check(failure):
    if failure:
        raise failure

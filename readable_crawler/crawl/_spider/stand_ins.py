"""Detect pages that are served instead of an article: removal or maintenance notices, and block pages."""

import re
from collections import defaultdict

from ...archive.records import Role
from ...archive.revisions import is_notice_like
from ...archive.similarity import EDIT_OVERLAP, share_found
from ...archive.url_table import RUNS_TO_SETTLE
from ...extraction.notice_text import LONGEST_WALL, NOTICE_LENGTH, may_be_notice, says_maintenance, says_removed
from ...extraction.page import Page, PageKind, Story
from .recorder import WALLS
from .tasks import Notice, RunState, Task

_REMEMBERED_PAGES = 1_000
_SAME_PAGES_ALONE = 2  # on a night with no other new article
_SAME_PAGES_AMONG_OTHERS = 3
_TOKEN = re.compile(r"[\w.:/=+-]+", re.ASCII)
_REFERENCE = re.compile(r"[\d/]|[A-Z]{2}|[a-z][A-Z]|\A[a-f-]{6,}\W*\Z")  # a number, the URL or a code of letters
_PICTURE = re.compile(r'<img\s[^<>]*?\bsrc="([^"]*)"')


class StandIns:
    """Remembers one source's short pages, to recognize a block page that is served for many URLs."""

    def __init__(self, run: RunState) -> None:
        self._archive = run.archive
        self._first_wording: int | None = None
        self._answers: defaultdict[int, set[tuple[str, int]]] = defaultdict(set)  # by wording: a path and its text
        self._other_articles = 0

    def is_stored_article(self, task: Task, page: Page) -> bool:
        """Whether the page has its stored article's text. An article about errors can look like an error page."""
        article_id = self._archive.id_of(task.lead.url) if self._archive and task.has_article else None
        stored = self._archive.revisions.latest(article_id) if self._archive and article_id else None
        if not stored or is_notice_like(stored):
            return False
        return share_found(stored["text_content"], page.text) >= EDIT_OVERLAP

    def examine(self, task: Task, story: Story, kind: PageKind) -> None:
        """Set the task's `notice`, `is_in_doubt` and `wording` from its page."""
        page = story.pages[0]
        is_short = len(story.pages) == 1 and _may_be_notice(task, page)
        task.is_in_doubt = page.kind in WALLS or (is_short and page.kind is not PageKind.INDEX)
        # Without a redirect, the pipelines compare what reads as an article with the stored text.
        if page.kind is PageKind.ERROR or (task.is_in_doubt if task.redirects else kind is not PageKind.ARTICLE):
            task.notice = _notice_in(f"{page.title}\n{page.text[:NOTICE_LENGTH]}")
        if kind is not PageKind.ARTICLE or task.has_article:
            return
        if len(story.pages) == 1 and task.lead.role is Role.ARTICLE and _may_be_notice(task, page, LONGEST_WALL):
            wording = hash((page.title, _without_references(page.text), *_PICTURE.findall(page.content_html)))
            if wording in self._answers or len(self._answers) < _REMEMBERED_PAGES:
                task.wording = wording
                self._answers[wording].add((task.key.partition("?")[0], hash(page.text)))
                self._first_wording = self._first_wording or wording
        self._other_articles += task.wording is None or task.wording != self._first_wording

    def must_wait(self, task: Task) -> bool:
        """Hold a possible block page if it has the wording of the source's first one, or repeats another's."""
        return task.wording is not None and (
            task.wording == self._first_wording or len(self._answers[task.wording]) > 1
        )

    def is_same_page(self, task: Task) -> bool:
        """Whether several articles' URLs gave this same page, apart from a reference number."""
        answers = self._answers[task.wording] if task.wording else set()
        if not self._other_articles:
            return len(answers) >= _SAME_PAGES_ALONE
        return len({text for _, text in answers}) >= _SAME_PAGES_AMONG_OTHERS

    def is_doubted(self, task: Task, reason: str) -> bool:
        """With an archive, a page that would be dropped for this reason is taken only once several runs agree."""
        return self._archive is not None and self._archive.earlier_streak(task.lead.url, reason) < RUNS_TO_SETTLE - 1


def _without_references(text: str) -> str:
    return _TOKEN.sub(lambda token: "" if _REFERENCE.search(token[0]) else token[0], text)


def _notice_in(text: str) -> Notice | None:
    return Notice.REMOVAL if says_removed(text) else Notice.MAINTENANCE if says_maintenance(text) else None


def _may_be_notice(task: Task, page: Page, *longest: int) -> bool:
    """Judged by the URL that was asked for if a temporary redirect led elsewhere."""
    url = task.lead.url if task.temporary else task.url
    return may_be_notice(url, page.title, page.text, page.metadata.published, *longest)

"""`readable-crawler extract`: one article from a file, standard input or a URL."""

import argparse
import sys
from dataclasses import replace

from .._startup import begin_loading
from ..extraction.article import Article
from ..extraction.errors import LimitError, NoContentError, NotHtmlError, UsageError
from ..extraction.options import ExtractOptions
from ..extraction.saved import SavedPage, unpack_saved
from ..extraction.urls import is_web_url
from ..fetching.api import extract_from_url
from ..fetching.options import DynamicOptions
from .extract_flags import add_option_flags, given_for
from .input import STANDARD_INPUT, read_input
from .output import Form, check_destination, differences, read_expected, write_output
from .terminal import PROGRAM, harmless, tell

_EXAMPLES = f"""\
examples:
  {PROGRAM} extract page.html                      the article as clean HTML
  {PROGRAM} page.html --frontmatter -o note.md     a Markdown note; the word extract may be left out
  {PROGRAM} https://example.com/story --json       all its pages, with the metadata
  {PROGRAM} page.html --property author
  {PROGRAM} page.html --debug >/dev/null           what was removed, and why
  curl -s https://example.com/story | {PROGRAM} - --url https://example.com/story --markdown"""


def add_commands(subparsers: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = subparsers.add_parser(
        "extract",
        usage="%(prog)s FILE|-|URL [flags]",
        help="one article from a file, standard input or a URL (the default)",
        description="Print one page's article: as HTML, unless a flag asks for something else.",
        epilog=_EXAMPLES,
    )
    parser.add_argument("page", nargs="?", metavar="FILE|-|URL", help="a saved page, - for standard input, or a URL")
    parser.add_argument("--url", metavar="BASE", help="where a saved page came from, to make its links absolute")
    group = parser.add_argument_group("output")
    group.add_argument("--markdown", action="store_true", help="Markdown; with --json, fill content_markdown")
    group.add_argument("--frontmatter", action="store_true", help="Markdown under YAML front matter")
    group.add_argument("--json", action="store_true", help="the whole record, on one line")
    group.add_argument("--property", metavar="NAME", help="one field or metadata value, such as title or published")
    group.add_argument("-o", "--output", metavar="FILE", help="write here; the file is replaced only on success")
    group.add_argument("--expected", metavar="FILE", help="exit 1, with a diff, if the output differs from this file")
    group.add_argument("--debug", action="store_true", help="say on standard error what was removed, and why")
    add_option_flags(parser)
    parser.set_defaults(run=_run)


def _run(arguments: argparse.Namespace) -> int:
    begin_loading()  # and the one article is over before garbage matters
    form = Form(arguments.markdown, arguments.frontmatter, arguments.json, arguments.property)
    options = ExtractOptions(**given_for(ExtractOptions, arguments))
    options = replace(options, markdown=form.needs_markdown, debug=arguments.debug or form.field == "debug")
    expected = None if arguments.expected is None else read_expected(arguments.expected)
    check_destination(arguments.output)

    page = _page_named(arguments)
    if "://" in page:
        article = _fetch(page, arguments, options)
        output = form.of(article)
    else:
        article, saved = _read(page, arguments, options)
        output = saved.with_local_pictures(form.of(article), arguments.url or saved.url)
    if arguments.debug:
        print(harmless(_explanation(article)), file=sys.stderr)
    if article.warnings:
        tell(f"warning: {', '.join(article.warnings)}")
    if expected is not None and (diff := differences(expected, output, arguments.expected, as_json=form.json)):
        print(harmless(diff), file=sys.stderr)
        return 1
    write_output(output, arguments.output)
    return 0


def _page_named(arguments: argparse.Namespace) -> str:
    page: str | None = arguments.page
    if page is None and (sys.stdin is None or sys.stdin.isatty()):
        raise UsageError("nothing to extract: name a file or a URL, or - for standard input")
    if page and page.lower().startswith("file://"):
        from urllib.request import url2pathname

        return url2pathname(page[len("file://") :].removeprefix("localhost"))
    return STANDARD_INPUT if page is None else page


def _fetch(url: str, arguments: argparse.Namespace, options: ExtractOptions) -> Article:
    if arguments.url is not None:
        raise UsageError("--url is for a file or standard input; a fetched page has its own address")
    return extract_from_url(url, DynamicOptions(**given_for(DynamicOptions, arguments)), options)


def _read(name: str, arguments: argparse.Namespace, options: ExtractOptions) -> tuple[Article, SavedPage]:
    from .._extract import extract

    fetching = DynamicOptions(**given_for(DynamicOptions, arguments))
    if fetching.mode == "always" or fetching.wait_for:
        raise UsageError("only a URL can be rendered: --cdp, --render always and --wait-for do not apply to a file")
    if arguments.url is not None and not is_web_url(arguments.url):
        raise UsageError(f"--url must be an http or https URL, not {arguments.url!r}")
    try:
        saved = unpack_saved(read_input(name), options.encoding)
        return extract(saved.html, options, url=arguments.url or saved.url), saved
    except (LimitError, NoContentError, NotHtmlError) as error:
        raise type(error)(f"{'standard input' if name == STANDARD_INPUT else name}: {error}") from None


def _explanation(article: Article) -> str:
    debug = article.debug
    assert debug is not None
    lines = [
        f"container: {debug.container or 'none'}",
        f"site extractor: {debug.site_extractor or 'none'}",
        f"retries: {debug.retries}",
        f"quality: {article.quality_score:.2f}",
        *(f"matched nothing: {each}" for each in debug.missed),
        *(f"removed ({gone.reason}) {gone.selector}: {' '.join(gone.text.split())}" for gone in debug.removals),
    ]
    return "\n".join(lines)

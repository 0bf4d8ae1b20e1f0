"""Small sites in the shapes that publishing software gives them."""

from tests.support.pages import paragraphs
from tests.support.site import Reply, redirect

NOINDEX = "<meta name='robots' content='noindex,nofollow'>"


def shell(title, body, *, head="", menu="", footer=""):
    return (
        f"<!DOCTYPE html><html lang='en'><head><title>{title}</title>{head}</head><body><nav>{menu}</nav>"
        f"<main>{body}</main><footer>{footer}</footer></body></html>"
    )


def prose(seed, count=3):
    return "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs(seed, count))


def text_page(title, *, count=3, inside="", **parts):
    return shell(title, f"<h1>{title}</h1>{prose(title, count)}{inside}", **parts)


def link(href, label, attributes=""):
    return f"<a href='{href}' {attributes}>{label}</a>"


def link_list(labels):
    return "<ul>" + "".join(f"<li>{link(href, label)}</li>" for href, label in labels.items()) + "</ul>"


def sitemap(urls):
    return Reply(
        "<urlset>" + "".join(f"<url><loc>{url}</loc></url>" for url in urls) + "</urlset>", content_type="text/xml"
    )


MANUAL = {
    "/docs/": "Tide gauge manual",
    "/docs/install/": "Install",
    "/docs/user/": "User guide",
    "/docs/user/search.html": "Search",
    "/docs/user/error-messages.html": "Error",
    "/docs/reference/": "Reference",
    "/docs/reference/zero.html": "zero()",
    "/docs/reference/level.html": "level()",
    "/docs/faq.html": "FAQ",
}


def manual(*, with_next=True):
    """Two of its chapters only list their sections. It also has a print view, sources and a general index."""
    paths, pages = list(MANUAL), {}
    top = {path: MANUAL[path] for path in ("/docs/install/", "/docs/user/", "/docs/reference/", "/docs/faq.html")}
    tools = link("/docs/print.html", "Book") + link("/docs/genindex.html", "Index") + link("/blog/", "Blog")
    for place, (path, title) in enumerate(MANUAL.items()):
        sections = {each: MANUAL[each] for each in paths if each.startswith(path) and each != path}
        body = link_list(top if place == 0 else sections) if sections else ""
        body = prose(title) + body if place == 0 or not sections else body
        body = f"<p>Returns the {title} of the gauge.</p>" if title.endswith("()") else body
        turns = [("prev", "Previous page", place - 1), ("next", "Next page", place + 1)] if with_next else []
        pager = "".join(link(paths[to], label, f"rel='{rel}'") for rel, label, to in turns if 0 <= to < len(paths))
        footer = pager + tools + link(f"/docs/_sources/{place}.rst", "Source")
        pages[path] = shell(title, f"<h1>{title}</h1>{body}", menu=link_list(top), footer=footer)
        pages[f"/docs/_sources/{place}.rst"] = Reply("\n\n".join(paragraphs(title)), content_type="text/plain")
    book = "".join(f"<h2>{title}</h2>{prose(title)}" for title in ("Install", "Search", "Error", "FAQ"))
    terms = link_list({f"{path}#term": f"{title} (in the manual)" for path, title in MANUAL.items()})
    return pages | {
        "/docs": redirect("/docs/", 301),
        "/docs/print.html": shell("The whole manual", f"<h1>The whole manual</h1>{book}"),
        "/docs/genindex.html": shell("Index", f"<h1>Index</h1>{terms}"),
        "/blog/": text_page("Outside the folder"),
    }


POSTS = {"/?p=3": "Fog", "/?p=1": "Hello again", "/?p=2": "Low tide", "/?p=4": "Boots, after 900 miles"}


def blog(origin):
    """Its posts, oldest first, are one line, one photograph and two of prose. Each listing shows posts in full."""
    photo = link("/?attachment_id=9", "<img src='/tide.jpg' width='900' height='600'>")
    bodies = ["<p>No ferry today.</p>", prose("hello"), photo, prose("boots")]
    dates = {path: f"2026-03-0{day}" for day, path in enumerate(POSTS, 1)}
    names = {"/?page_id=7": "About", "/privacy": "Privacy", "/?m=202603": "March", "/t/sea": "Sea", "/secret": "More"}
    menu = link_list(names)

    def card(path, heading):
        date = f"<time class='published' datetime='{dates[path]}'>{dates[path]}</time>"
        return f"<article>{heading}{date}<div>{bodies[list(POSTS).index(path)]}</div></article>"

    def posts(title, paths):
        cards = "".join(card(path, f"<h2>{link(path, POSTS[path])}</h2>") for path in paths)
        return shell(title, f"<h1>{title}</h1>{cards}", menu=menu)

    pages = {}
    for path, title in POSTS.items():
        reply = (
            link(f"{path}&replytocom=1", "Reply") + link(f"{path}&from=mail", "Send") + link("/x", "X", "rel=nofollow")
        )
        pages[path] = pages[f"{path}&from=mail"] = shell(
            title, card(path, f"<h1>{title}</h1>"), menu=menu, footer=reply
        )
    return pages | {
        "/": posts("A walker's blog", reversed(POSTS)),
        "/?m=202603": posts("March 2026", reversed(POSTS)),
        "/t/sea": posts("Sea", ["/?p=4"]),
        "/?attachment_id=9": shell("tide-2", "<h1>tide-2</h1><img src='/tide.jpg' width='900' height='600'>"),
        "/?page_id=7": text_page("About", menu=menu),
        "/privacy": text_page("Privacy", menu=menu),
        "/secret": Reply(text_page("Only in the menu"), headers={"X-Robots-Tag": "noindex"}),
        "/orphan": text_page("Only in the sitemap"),
        "/sitemap.xml": sitemap([f"{origin}/orphan", f"{origin}/privacy"]),
    }


WIKI = [f"/wiki/Lock_{name}" for name in ("Aver", "Marl", "Sedge", "Tallow", "Upper", "Varley", "Weir", "Yarrow")]


def wiki():
    """Each article links to the next in its text, and to its tools. No tool has a name that we know."""
    pages = {"/": redirect(WIKI[0], 301)}
    for place, path in enumerate(WIKI):
        title, tools = path[6:], [f"/w?title={path[6:]}&tab={tab}" for tab in range(9)]
        tools += [f"/wiki/Tool:Backlinks/{title}", f"{path}?action=edit"]
        following = link(WIKI[(place + 1) % len(WIKI)], "the next lock")
        mill = link("/wiki/Mill", "a mill")
        inside = f"<p>A mile further on, past the old wharf, boats come to {following} and {mill}.</p>"
        pages[path] = text_page(title, inside=inside, menu=link_list(dict.fromkeys(tools, "Tool")))
        for tool in tools:
            pages[tool] = text_page(f"Tool {tool}", head=NOINDEX, menu=link(f"{tool}0", "More"))
    pages["/wiki/Mill"] = shell("Mill", "<h1>This topic does not exist yet</h1><p>You may create it.</p>")
    return pages

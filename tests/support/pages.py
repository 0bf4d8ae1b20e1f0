"""Sample pages with made-up text: the same for one seed, and different for each."""

import random

_SUBJECTS = "The council,A ferry pilot,The museum,Local growers,The night nurse,Two engineers,The choir,A baker"
_VERBS = "repaired,questioned,measured,rebuilt,described,approved,photographed,borrowed,inspected,painted"
_OBJECTS = "the old bridge,a tide gauge,the market hall,its archive,the signal box,a wind pump,the school roof"
_TIMES = "before the first frost,after a long debate,during the spring fair,on a wet Monday,for the third time"
_ENDINGS = "few neighbours objected,the cost stayed low,work will go on,the town took notice,more is planned"


def paragraphs(seed, count=4):
    rng = random.Random(str(seed))

    def sentence():
        words = (rng.choice(part.split(",")) for part in (_SUBJECTS, _VERBS, _OBJECTS, _TIMES, _ENDINGS))
        return "{} {} {} {}, and {}.".format(*words)

    return [" ".join(sentence() for _ in range(3)) for _ in range(count)]


def page(title, body, head=""):
    return f"""<!DOCTYPE html><html lang="en"><head><meta charset="utf-8"><title>{title} | Example Courier</title>
{head}</head><body><nav><a href="/">Front page</a></nav><main>{body}</main>
<footer>All rights reserved by the Courier trust</footer></body></html>"""


def article(title, *, seed=None, published="2026-03-04", head="", inside="", after=""):
    """An article whose text is `paragraphs(seed or title)`."""
    text = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs(seed or title))
    meta = f'<meta property="og:type" content="article"><meta property="article:published_time" content="{published}">'
    return page(title, f"<article><h1>{title}</h1><div class='body'>{text}{inside}</div></article>{after}", meta + head)


def listing(paths, *, head="", after=""):
    cards = "".join(f'<li><h2><a href="{path}">Read the whole story at {path} today</a></h2></li>' for path in paths)
    return page("Latest news", f"<h1>Latest news</h1><ul>{cards}</ul>{after}", head)

"""Threads and comment sections in the markup of several kinds of software, all holding the same conversation."""

# ruff: noqa: E501

from typing import NamedTuple


class Said(NamedTuple):
    name: str
    day: int  # of May 2021
    text: str
    level: int = 0


TITLE = "Chain keeps slipping on the small cog"
ENGLISH = [
    Said("marta_k", 3, "Since the weekend my chain jumps whenever I stand on the pedals, but only on the smallest cog. "
         "The chain is new and the cable tension looks right. What should I check next?"),
    Said("Owen Pryce", 4, "A new chain on a worn cassette does exactly that. Hold the teeth up to the light.", 1),
    Said("spoke77", 5, "Agreed.", 2),
    Said("marta_k", 6, "They look like shark fins, so I have ordered a new one. Thanks, both."),
]  # fmt: skip
CHINESE = [
    Said(
        "山间小路",
        3,
        "周末开始，站起来骑的时候链条总在最小的飞轮上跳齿。链条是新换的，变速线也调过了，还应该检查哪里？",
    ),
    Said("老车夫", 4, "新链条配旧飞轮就是这样，对着光看看齿形吧。", 1),
    Said("bike88", 5, "同意。", 2),
    Said("山间小路", 6, "齿已经磨尖了，刚下单了新的，谢谢两位。"),
]
GERMAN = [
    Said("Jörg", 3, "Seit dem Wochenende springt die Kette, sobald ich im Stehen fahre, aber nur auf dem kleinsten Ritzel. "
         "Die Kette ist neu. Was soll ich als Nächstes prüfen?"),
    Said("Anke Roth", 4, "Eine neue Kette auf einer alten Kassette macht genau das. Sieh dir die Zähne an.", 1),
    Said("speiche", 5, "Genau.", 2),
    Said("Jörg", 6, "Die Zähne sind spitz, eine neue ist bestellt. Danke euch."),
]  # fmt: skip
SIGNATURE = "Riding the same steel frame since 1987, and still faster than the number nine bus on a good day"
ARTICLE = (
    "<p>The towpath between the two locks has been resurfaced, and for the first time in years it can be ridden after "
    "rain without a change of clothes at the far end.</p><p>The canal trust paid for the work out of mooring fees, and "
    "says that the stretch beyond the aqueduct will follow as soon as the nesting season is over.</p>"
)


def page(body, title=TITLE, language="en"):
    menu = "".join(f"<a href='/{name.lower()}/'>{name}</a> " for name in ("Home", "Rules", "Search", "Contact"))
    return (
        f"<!DOCTYPE html><html lang='{language}'><head><title>{title} - Spokes</title></head><body>"
        f"<div class='top'>{menu}</div>{body}<div class='bottom'>Run by volunteers. All rights reserved.</div>"
    )


def each(said, template, start=0):
    """`template` once for each post; `sig` is a signature for the second."""
    return "".join(
        template.format(n=start + n + 1, name=s.name, day=s.day, text=s.text, sig=SIGNATURE * (n == 1), level=s.level)
        for n, s in enumerate(said)
    )


def nested(said, template, replies):
    """Each post inside the one before it that has a lower level."""
    html = ""
    while said:
        size = next((n for n, s in enumerate(said) if n and s.level <= said[0].level), len(said))
        inner = nested(said[1:size], template, replies)
        html += each(said[:1], template, said[0].day).replace("REPLIES", replies.format(inner) if inner else "")
        said = said[size:]
    return html


def bulletin_board(said, pager=""):
    return page(f"<h2 class='topic-title'><a href='#'>{TITLE}</a></h2>{pager}" + each(said, """
        <div id='p{n}' class='post bg{n}'><div class='inner'>
        <dl class='postprofile'><dt><a href='./memberlist.php?u={n}' class='username'>{name}</a></dt>
        <dd><strong>Posts:</strong> 3{n}</dd><dd><strong>Joined:</strong> Mon Jan 1{n}, 2015 9:00 am</dd></dl>
        <div class='postbody'><h3><a href='#p{n}'>Re: Chain keeps slipping on the small cog</a></h3>
        <ul class='post-buttons'><li><a href='./posting.php?mode=quote&p={n}'>Quote</a></li></ul>
        <p class='author'>by <strong><a href='./memberlist.php?u={n}'>{name}</a></strong> » May {day}, 2021 8:15 pm</p>
        <div class='content'>{text}</div><div class='signature'>{sig}</div></div></div></div>""") + pager)  # fmt: skip


_QUESTION = """<div class='votes'>1{n}</div><div class='cell'><div class='rich' itemprop='text'><p>{text}</p></div>
    <div class='links'><a href='/q/{n}'>Share</a> <a href='/q/{n}/edit'>Edit</a></div>
    <div class='card'><div>edited <span title='2022-01-09 10:00:00Z'>Jan 9, 2022</span></div>
    <div class='user-details'><a href='/users/99/tidy'>Tidy Tim</a></div></div>
    <div class='card'><div>posted <span title='2021-05-0{day} 10:00:00Z'>May {day}, 2021</span></div>
    <div class='user-details'><a href='/users/{n}/x'>{name}</a><span class='reputation'>4{n}</span></div></div></div>"""
_UNDER_ANSWER = """<ul class='comments'><li class='comment' id='comment-{n}1'><span class='comment-copy'>Side remark {n}
    about torque.</span> – <a class='comment-user' href='/users/7/z'>zed</a> <span class='comment-date'>May 9, 2021</span>
    </li></ul>"""

# A name, then the URL, the conversation and the page.
THREADS = {
    "bulletin board": ("https://example.com/viewtopic.php?t=7", ENGLISH, bulletin_board(ENGLISH)),
    "view for crawlers": ("https://example.com/t/chain/71", ENGLISH, page(
        f"<noscript><div id='main-outlet'><h1><a href='/t/chain/71'>{TITLE}</a></h1>" + each(ENGLISH, """
        <div id='post_{n}' class='topic-body crawler-post'><div class='crawler-post-meta'><span class='creator'>
        <a href='/u/x{n}'><span itemprop='name'>{name}</span></a></span><span class='crawler-post-infos'>
        <time datetime='2021-05-0{day}T10:00:00Z'>May {day}, 2021, 10:00am</time><span>{n}</span></span></div>
        <div class='post' itemprop='text'><p>{text}</p></div><div><span class='post-likes'>{n} Likes</span></div></div>""")
        + "</div></noscript>")),
    "user cards": ("https://example.com/threads/kette.71/", GERMAN, page("<h1>Kette springt</h1>" + each(GERMAN, """
        <article class='message' data-author='{name}'><div class='message-cell message-cell--user'>
        <a class='avatar' href='/members/x.{n}/'><span>X</span></a>
        <h4 class='message-name'><a href='/members/x.{n}/'>{name}</a></h4><h5 class='userTitle'>Stammgast</h5>
        <dl><dt>Registriert</dt><dd>1{n}. Januar 2015</dd></dl></div><div class='message-cell'>
        <header><a href='/threads/kette.71/post-{n}'><time datetime='2021-05-0{day}T10:00:00+0200'>Montag</time></a></header>
        <div class='message-userContent'><article class='message-body'><div class='bbWrapper'>{text}</div></article></div>
        <aside class='message-signature'><div class='bbWrapper'>{sig}</div></aside>
        <footer><a href='/posts/{n}/react'>Gefällt mir</a></footer></div></article>"""), "Kette springt", "de")),
    "tables with terse classes": ("https://example.com/thread-71-1-1.html", CHINESE, page("<h1>链条跳齿</h1>" + each(CHINESE, """
        <div id='post_{n}'><table id='pid{n}' class='plhin'><tr><td class='pls'><div class='authi'>
        <a href='home.php?mod=space&uid={n}' class='xw1'>{name}</a></div><p><em>中级会员</em></p>
        <dl><dt>注册时间</dt><dd>2015-1-1{n}</dd></dl></td><td class='plc'><div class='pi'><strong><a href='#p{n}'>{n}楼</a></strong>
        <em id='authorposton{n}'>发表于 2021-5-{day} 10:00:00</em> | <a href='forum.php?authorid={n}'>只看该作者</a></div>
        <table><tr><td class='t_f' id='postmessage_{n}'>{text}</td></tr></table></td></tr>
        <tr><td class='plc'><div class='sign'>{sig}</div></td></tr>
        <tr><td class='plc'><a href='forum.php?mod=post'>回复</a> <a href='#'>举报</a></td></tr></table></div>"""),
        "链条跳齿", "zh")),
    "question and answers": ("https://example.com/questions/71/chain", ENGLISH, page(
        f"<h1>{TITLE}</h1><div id='main'><div class='question'>{each(ENGLISH[:1], _QUESTION)}</div>"
        "<div id='answers'><h2>3 Answers</h2>"
        + each(ENGLISH[1:], f"<div class='answer' id='answer-{{n}}'>{_QUESTION}{_UNDER_ANSWER}</div>", 1) + "</div></div>")),
    "question with markup of its own": ("https://example.com/help/71", ENGLISH, page(f"<h1>{TITLE}</h1>" + each(ENGLISH[:1], """
        <div class='ask'><p class='by'>Asked by <a href='/people/{n}'>{name}</a> on {day} May 2021</p>
        <div class='ask-text'><p>{text}</p></div></div><h2>Answers</h2>""") + each(ENGLISH[1:], """
        <section class='answer'><div class='answer-text'><p>{text}</p></div>
        <p class='by'>Answered by <a href='/people/a{n}'>{name}</a> on {day} May 2021</p></section>"""))),
    "mailing list": ("https://example.com/archive/2021/71.html", ENGLISH, page(f"<h1>{TITLE}</h1>" + each(ENGLISH, """
        <div class='mail'><table><tr><th>From:</th><td>{name} &lt;x{n} at example.org&gt;</td></tr>
        <tr><th>Date:</th><td>{day} May 2021 10:00:00 +0000</td></tr></table><pre>{text}</pre></div>"""))),
    "rows without wrappers": ("https://example.com/cgi/show?id=71", ENGLISH, page(f"<h1>{TITLE}</h1><table>" + each(ENGLISH, """
        <tr><td bgcolor='#ccc'><b>{name}</b> <small>2021-05-0{day} 10:00</small></td></tr>
        <tr><td>{text}</td></tr>""") + "</table>")),
    "definition list": ("https://example.com/test/read.cgi/bike/71/", CHINESE, page("<h1>チェーンの歯飛び</h1><dl>" + each(CHINESE, """
        <dt>{n} ：<font color='green'><b>{name}</b></font>：2021/05/0{day}(月) 10:00:00 ID:aB{n}x<dd>{text}<br><br>""")
        + "</dl>", "チェーンの歯飛び", "ja")),
    "generated classes": ("https://example.com/c/71", ENGLISH, page(f"<h1>{TITLE}</h1><div>" + each(ENGLISH, """
        <div class='css-1x9k2'><div class='css-77a1b'><span class='css-0p3q1'>{name}</span>
        <span class='css-5t6y7'>{day} May 2021</span></div><div class='css-8u2w4'><p>{text}</p></div>
        <div class='css-3e4r5'><span>Helpful</span><span>Follow</span></div></div>""") + "</div>")),
    "nested replies": ("https://forum.example.com/71", ENGLISH, page(f"<h1>{TITLE}</h1>" + nested(ENGLISH, """
        <div class='c'><div class='h'><a href='/user/{n}'>{name}</a> <span>2021-05-0{day}</span></div>
        <div class='b'><p>{text}</p></div>REPLIES</div>""", "<div class='kids'>{}</div>"))),
}  # fmt: skip

_FORM = "<form><h3>Leave a reply</h3><p>Your address will not be published.</p><label>Name</label><textarea></textarea></form>"

# A name, then the conversation and the section that follows an article.
COMMENT_SECTIONS = {
    "nested list": (ENGLISH, "<div id='comments'><h2>4 thoughts on “Towpath”</h2><ol class='comment-list'>" + nested(ENGLISH, """
        <li id='comment-{n}' class='comment byuser comment-author-x'><article class='comment-body'><footer class='comment-meta'>
        <div class='comment-author vcard'><img class='avatar' src='/a.png' width='60' height='60'><b class='fn'>{name}</b>
        <span class='says'>says:</span></div><a href='#comment-{n}'><time datetime='2021-05-0{day}T10:00:00+00:00'>May</time></a>
        </footer><div class='comment-content'><p>{text}</p></div>
        <div class='reply'><a href='?replytocom={n}'>Reply</a></div></article>REPLIES</li>""", "<ol class='children'>{}</ol>")
        + f"</ol>{_FORM}</div>"),
    "paragraphs without a wrapper": (GERMAN, "<h3>4 Kommentare</h3><ol>" + nested(GERMAN, """
        <li><div><cite>{name}</cite> sagt:</div><small><a href='#k{n}'>{day}. Mai 2021 um 10:00 Uhr</a></small>
        <p>{text}</p><div><a href='?antwort={n}'>Antworten</a></div>REPLIES</li>""", "<ul>{}</ul>") + f"</ol>{_FORM}"),
    "header inside what is called the body": (ENGLISH, "<ol class='commentlist'>" + nested(ENGLISH, """
        <li id='comment-{n}' class='comment'><div class='comment-body'><div class='comment-author'>
        <cite class='fn'>{name}</cite> <span class='says'>says:</span></div>
        <div class='comment-meta'><a href='#comment-{n}'>May {day}, 2021 at 10:00 am</a></div><p>{text}</p>
        <div class='reply'><a href='?replytocom={n}'>Reply</a></div></div>REPLIES</li>""", "<ul class='children'>{}</ul>") + "</ol>"),
    "indented siblings with subjects": (ENGLISH, "<section class='comment-wrapper'><h2>Comments</h2>" + nested(ENGLISH, """
        <article id='comment-{n}' class='comment js-comment'><footer><p>Submitted by <span>{name} (not verified)</span>
        on Mon, 05/0{day}/2021 - 10:00</p><a href='/comment/{n}#comment-{n}'>Permalink</a></footer><div class='content'>
        <h3><a href='/comment/{n}#comment-{n}'>Subject {n}</a></h3><div class='field field--name-comment-body'><p>{text}</p></div>
        <ul class='links'><li><a href='/user/login'>Log in</a> to post comments</li></ul></div></article>REPLIES""",
        "<div class='indented'>{}</div>") + "</section>"),
    "children in the parent's body": (CHINESE, "<div id='comments'><h3>已有 4 条评论</h3><ol class='comment-list'>" + nested(CHINESE, """
        <li id='li-comment-{n}' class='comment-body comment-parent'><div class='comment-author'><cite class='fn'>{name}</cite></div>
        <div class='comment-meta'><a href='#comment-{n}'>2021年5月{day}日 10:00</a></div><p>{text}</p>
        <div class='comment-reply'><a href='?replyTo={n}'>回复</a></div>REPLIES</li>""",
        "<div class='comment-children'><ol class='comment-list'>{}</ol></div>") + "</ol></div>"),
    "utility classes": (ENGLISH, "<section><h2>Member discussion</h2>" + nested(ENGLISH, """
        <div class='flex w-full' data-testid='comment-component'><div class='grow'><div class='flex items-start'>
        <h4 class='font-bold'>{name}</h4><span title='{day} May 2021, 10:00'>2 yrs ago</span></div>
        <div class='mt-2 leading-normal'><p>{text}</p></div><div class='flex gap-4'><button>Like</button></div>
        REPLIES</div></div>""", "<div class='mt-8'>{}</div>") + "</section>"),
    "flat list with levels": (ENGLISH, "<div class='comments'>" + each(ENGLISH, """
        <div class='entry depth-{level}'><div class='text'>{text}</div>
        <p class='posted'>Posted by: {name} | May {day}, 2021 at 10:00 AM</p></div>""") + "</div>"),
}  # fmt: skip


def article_with(section, body=ARTICLE, language="en"):
    byline = "<p class='byline'>By <a rel='author' href='/author/ida'>Ida Marsh</a>, 1 May 2021</p>"
    article = f"<article><h1>Towpath is dry at last</h1>{byline}<div class='entry-content'>{body}</div></article>"
    return page(f"<main>{article}{section}</main>", "Towpath is dry at last", language)

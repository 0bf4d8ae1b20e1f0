"""The pieces from which `metadata_pages` builds its pages. One piece a line; `{...}` is filled in for each page."""

# ruff: noqa: E501


def _pieces(text: str) -> list[str]:
    return [line.strip() for line in text.strip().splitlines()]


# For each language: "by", "published", "updated", a heading over comments, one over teasers, and a date's format.
LANGUAGES = {
    "en": (
        "By|by|Written by|Author:|Words by",
        "Published|Posted on|Date:",
        "Updated",
        "3 comments",
        "Related",
        "{d} {m} {y}",
    ),
    "en-US": ("By|Story by", "Published on|Posted", "Last updated:", "Leave a reply", "Most read", "{m} {d}, {y}"),
    "de": (
        "Von|Text:|Autorin:",
        "Veröffentlicht am|Datum:",
        "Aktualisiert:",
        "Kommentare",
        "Mehr zum Thema",
        "{d}.{n}.{y}",
    ),
    "fr": ("Par|Écrit par", "Publié le", "Mis à jour le", "Commentaires", "À lire aussi", "{d} {m} {y}"),
    "es": ("Por|Autor:", "Publicado el", "Actualizado", "Comentarios", "Otras noticias", "{d} de {m} de {y}"),
    "ru": ("Автор:|Текст:", "Опубликовано", "Обновлено", "Отзывы", "Читайте также", "{d} {m} {y}"),
    "ar": ("بقلم|بقلم:|كتب:", "نشر في", "آخر تحديث", "التعليقات", "اقرأ أيضا", "{d} {m} {y}"),
    "he": ("מאת|מאת:", "פורסם:", "עודכן:", "תגובות", "עוד כתבות", "{d} {m} {y}"),
    "zh": ("作者：|记者 |文/", "发布时间：", "更新时间：", "网友评论", "相关阅读", "{y}-{n}-{d}"),
    "ja": ("文：|執筆者：", "公開日：|投稿日：", "更新日：", "コメント", "関連記事", "{y}年{n}月{d}日"),
}
LETTERS = {"ru": "бвгдклмнпрст аеиоу", "ar": "بتجدرسعفقكلمن اوي", "he": "בגדזחכלמנסקרש אוי"}
CJK_CHARACTERS = "山川田海港潮汐桥村镇图书馆学校市场铁路农园水库森林花草风雨雪春夏秋冬修复开放新旧"

# `{top}` stands before the article, `{above}`, `{below}` and `{end}` inside it, and `{after}` after it.
FRAMES = _pieces("""
    {top}<main><article>{above}{headline}{below}{text}{end}</article>{after}</main>
    {top}<main><article><header>{above}{headline}{below}</header><div class="entry-content">{text}</div>{end}</article></main>{after}
    {top}<div class="wrap"><div class="left">{above}{headline}{below}<div class="body">{text}</div>{end}</div>{after}</div>
    {top}<div id="page"><div>{above}{headline}{below}<div>{text}{end}</div></div>{after}</div>
    {top}<section><div class="intro">{above}{headline}{below}</div><div class="copy">{text}</div>{end}</section>{after}
    {top}<div class="container"><div class="post">{above}{headline}{below}{text}{end}</div></div>{after}
""")
MASTHEADS = _pieces("""
    <header><a href="/">{site}</a>{menu}</header>
    <header><h1><a href="/">{site}</a></h1>{menu}</header>
    <div id="top"><h1>{site}</h1>{menu}</div>
    <div><h1 class="logo"><img src="/logo.png" alt="{site}"></h1>{menu}</div>
    <div class="bar"><h2>{site}</h2><p>{phrase}</p>{menu}</div>
    {menu}
    {menu}
    <!-- none -->
    <!-- none -->
""")
SIDE_HEADINGS = _pieces("""
    top <h1>{section}</h1>
    top <div class="menu"><h2>{section}</h2>{menu}</div>
    top <aside><h1>{more} {site}</h1><p><a href="/s/1">{other_title}</a></p></aside>
    top <aside><h2>{phrase}</h2>{menu}</aside>
    top <div class="cookie-notice"><h2>{phrase}</h2><button>OK</button></div>
    after <aside><h1>{more} {site}</h1><p><a href="/s/1">{other_title}</a></p></aside>
    after <div><h1>{phrase}</h1>{menu}</div>
    after <article><h1>{other_title}</h1>{paragraph}</article>
    after <div class="sidebar"><h2 class="widget-title">{section}</h2>{menu}</div>
    end <h2>{phrase}</h2>{paragraph}
    end <h2>{similar_title}</h2>{paragraph}
""")

# The rest begin with the place where they stand.
BYLINES = _pieces("""
    below <p>{by} {names}</p>
    below <div>{by} {names}</div>
    below <p class="byline">{by} {names}</p>
    below <p class="byline">{names}</p>
    below <p class="info">{by} {names}</p>
    below <div><span>{by}</span> <a href="/u/4">{names}</a></div>
    below <div><a rel="author" href="/u/4">{names}</a></div>
    below <div><span class="author"><span class="name">{names}</span> {word}</span></div>
    below <div><span itemprop="author" itemscope><meta itemprop="name" content="{names}"></span></div>
    below <div><span property="dc:creator">{names}</span></div>
    below <dl><dt>Author</dt><dd>{names}</dd></dl>
    below <div>Photos by {other_name} | Words by {names}</div>
    above <p>{by} {names}</p>
    above <div class="post-author">{names}</div>
    end <p>Written by {names}</p>
    end <p>{by} {names}</p>
    end <footer><span class="byline">{by} <a href="/author/4">{names}</a></span></footer>
    end <div class="author-box"><h4 class="author-name">{names}</h4><p>{phrase}.</p></div>
    head <meta name="author" content="{names}">
    head <meta name="citation_author" content="{names}">
    head <meta name="twitter:label1" content="Written by"><meta name="twitter:data1" content="{names}">
""")
BARE_NAMES = _pieces("""
    below <p>{names}</p>
    below <div>{date} · {names}</div>
    above <p><a href="/u/4">{names}</a></p>
    end <p><b>{names}</b></p>
""")
OTHER_NAMES = _pieces("""
    end <h3>{comments}</h3><div><span class="author">{other_name}</span><p>{phrase}</p></div>
    end <h3>{comments}</h3><p><span class="author">{other_name}</span></p>
    end <div class="grid"><a href="/s/2"><h3>{other_title}</h3><span class="author">{other_name}</span> {other_time}</a></div>
    end <h2>{more}</h2><div><h3><a href="/s/2">{other_title}</a></h3><p>{by} {other_name}</p>{other_time}</div>
    end <ul><li><a href="/s/2">{other_title}</a> <span class="byline">{by} {other_name}</span> {other_time}</li></ul>
    end <article><h2><a href="/s/2">{other_title}</a></h2><p class="author">{other_name}</p>{other_time}</article>
    end <div><p>{other_time} <span class="author">{other_name}</span></p><h4><a href="/s/2">{other_title}</a></h4></div>
    end <div><a href="/s/4">{other_name}</a></div>
    end <p>{other_name}<br>{phrase}<br>Tel: 0100 200300</p>
    end <p>By {word} {phrase} {phrase}.</p>
    after <div><h3><a href="/s/2">{other_title}</a></h3><p>{by} {other_name}</p></div>
    after <aside><a href="/s/2">{other_title}</a><p class="byline">{by} <a href="/author/2">{other_name}</a></p>{other_time}</aside>
    after <aside><h3>{section}</h3><ul><li><a href="/author/2">{other_name}</a></li><li><a href="/author/3">{third_name}</a></li></ul></aside>
    after <footer>© 2020 {other_name}</footer>
    top <div><a href="/s/2">{other_title}</a> <span class="author">{other_name}</span> {other_time}</div>
    below <div class="author-links"><a href="/x">{word}</a> <a href="/y">{section}</a></div>
    below <p>{subject}</p>
    above <p>{subject}</p>
    above <p><a href="/s/4">{subject}</a></p>
    above <p><a href="/s/">{section} {word}</a></p>
""")
DATES = _pieces("""
    below <p>{date}</p>
    below <div class="date">{date}</div>
    below <div class="date">{published} {date}</div>
    below <p>{published} {date}</p>
    below <p>{published} {date}. {updated} {later_date}.</p>
    below <div>{updated} {later_date} {published} {date}</div>
    below <time datetime="{iso}">{word}</time>
    below <time>{date}</time>
    below <p class="meta"><time datetime="{iso}T08:15:00+01:00">{date}</time> | {section}</p>
    below <abbr class="published" title="{iso}">{word}</abbr>
    below <div>{section} | {date} | 4 min</div>
    below <p>Posted in {section} on {date} by admin</p>
    below <p>{word}, {date} – {sentence}</p>
    below <p>Press release of {date} | {word} – {sentence} {sentence}</p>
    below <dl><dt>{published}</dt><dd>{date}</dd></dl>
    above <p>{date}</p>
    above <div class="post-date">{date}</div>
    top <div><ul><li class="post-date"><time datetime="{iso}">{word}</time></li><li>{word}</li><li>{word}</li></ul></div>
    end <p>{published} {date}</p>
    end <p>({date})</p>
    end <footer>This entry was posted on {date}.</footer>
    end <meta itemprop="datePublished" content="{iso}">
    middle <p>{published} {date}</p>
    after <aside><p><a rel="bookmark" href="/1">{title}</a> was posted on {date}.</p></aside>
    head <meta name="date" content="{iso}">
    head <meta name="first-published" content="{iso}">
    head <meta name="content_created_at" content="{iso}">
""")
OTHER_DATES = _pieces("""
    top <div>{other_date}</div>
    top <div class="date">{other_date}</div>
    top <div><ul><li class="now"><time datetime="{other_iso}">{word}</time></li><li>{word}</li><li>{word}</li></ul></div>
    top <div><a href="/s/2">{other_title}</a> {other_time}</div>
    below <ul><li>{word}: {section}</li><li>{section}: {other_time}</li><li>{word}: 1</li></ul>
    below <table><tr><th>{word}</th><td>{section}</td></tr><tr><th>{section}</th><td>{other_date}</td></tr></table>
    below <p>{phrase} {other_date} – {sentence} {sentence}</p>
    below <p>{updated} {later_date}</p>
    middle <p>{phrase} {phrase} {other_date}.</p>
    middle <p><a href="/s/2">{other_title}</a></p><p>{published} {other_date}</p>
    middle <aside><a href="/s/2">{word}</a><p>{published} {other_date}</p></aside>
    middle <h3>{comments}</h3><p>{word}</p><p>{section}</p><p>{published} {other_date}</p>
    middle <p>{published} {other_date}</p><p>{published} {later_date}</p>
    end <p>{phrase} {phrase} {other_date}.</p>
    end <h3>{comments}</h3><div><b>{other_name}</b> {other_time}</div>
    end <ul><li><a href="/s/2">{other_title}</a> <span class="date">{other_date}</span></li></ul>
    after <aside><time itemprop="datePublished" datetime="{other_iso}">{word}</time></aside>
    after <aside><p><a rel="bookmark" href="/2">{other_title}</a> was posted on {other_date}.</p></aside>
    after <div><h3><a href="/s/2">{other_title}</a></h3><p class="date">{published} {other_date}</p></div>
    after <footer>{site} {other_date}</footer>
""")
FIRST_POST = 'below <div class="comment"><div><b>{word}</b> <span>{date}</span></div></div>'

"""Words for paging in links, URLs and titles. Each is a regular expression over lower-case text."""

from ..patterns import any_of

PAGE = any_of("""
    pages?, seiten?, p[aá]ginas?, pagine, p[aá]g, pg, str(?:on[aęy]|an[aukyi]{1,2}|ánka), sid[ae]n?, sivu, oldal
    sayfa, страниц[аыу], стр, сторінк[аи], σελίδα, halaman, trang, ページ, 页, 頁, 页码, 分页, 페이지
""")
_NEXT_ADJECTIVE = any_of("""
    next, n[äa]e?chsten?r?s?, folgende, suivante?s?, prochaine?, siguientes?, pr[oó]xim[oa]s?, seguinte, seguente
    successiv[oaie], prossim[oa], volgende, nästa, næste, neste, seuraava, następn[aey], další, ďalšia, következő
    următoare?a?, sonraki, следующ[аи][яйе], наступна, επόμεν[ηοα], següent, berikutnya, selanjutnya
""")
_PREVIOUS_ADJECTIVE = any_of("""
    prev(?:ious)?, vorherigen?r?, vorigen?, pr[ée]c[ée]dente?s?, anteriore?s?, föregående, forrige, edellinen
    poprzedni[ae]?, předchozí, előző, önceki, предыдущ[аи][яйе], попередня, προηγούμεν[ηοα]
    first, erste, premi[èe]re?, primera, primeira, prima, eerste, första, pierwsza, первая
""")
NEXT_PAGE = any_of(f"""
    {_NEXT_ADJECTIVE} {PAGE}, {PAGE} {_NEXT_ADJECTIVE}
    [下后後]一?[页頁], 次の?(?:ページ|頁)[へに]?, 다음 ?페이지
""")
NEXT = any_of(f"""
    {_NEXT_ADJECTIVE}, forward, weiter(?:blättern)?, vor(?:wärts)?, suiv, avanti, verder, dalej, ileri
    далее, дальше, впер[её]д, далі, 次へ?, 次に?へ?進む, つぎへ?, 下一[张張], 다음(?:으로)?
""")
# Within an article these turn the page; on an index they open an article.
CONTINUE = any_of("""
    continued?(?: reading)?, keep reading, read (?:on|more), weiterlesen, fortsetzung, (?:lire )?la suite, suite
    continuer, continuar(?: leyendo| lendo| a ler)?, seguir leyendo, continua(?: a leggere)?, lees verder, czytaj dalej
    читать далее, 続きを?(?:読む|見る)?, 続きへ, 続きはこちら, 続く, つづきを?(?:読む)?, 继续(?:阅读)?, 繼續(?:閱讀)?
    계속(?: ?읽기)?
""")
PREVIOUS_PAGE = any_of(f"""
    {_PREVIOUS_ADJECTIVE} {PAGE}, {PAGE} {_PREVIOUS_ADJECTIVE}
    [上前]一?[页頁], 第一[页頁], (?:前|最初)の?(?:ページ|頁)[へに]?, (?:이전|첫) ?페이지
""")
PREVIOUS = any_of(f"""
    {_PREVIOUS_ADJECTIVE}, back, zurück, retour, atrás, indietro, terug, wstecz, назад
    前へ?, 前に?へ?戻る, 戻る, 最初へ?, 首[页頁], 上一[张張], 이전(?:으로)?, 처음
""")
# These lead to an index's next page, never to an article's.
OLDER = any_of(r"""
    older(?: \w+)?, (?:earlier|previous|next) (?:posts|entries|articles|stories), next \d+(?: \w+)?, ältere(?: \w+)?
    (?:\w+ )?(?:plus anciens|précédents), (?:\w+ )?(?:más |mais )?antigu?[ao]s, \w+ anteriores
    (?:\w+ )?(?:più vecchi|meno recenti), \w+ precedenti, oudere \w+, äldre \w+, starsze \w+, предыдущие \w+
    (?:過去|以前|古い)の?(?:投稿|記事)へ?, 次の\d+件へ?, (?:较早|較舊|更早|先前)的?文章
""")
MORE = any_of(r"""
    (?:load|show|view|see) more(?: \w+)?, more(?: posts| articles| stories| news| results)?, mehr(?: \w+)?
    weitere \w+(?: \w+)?, (?:voir|charger|afficher) plus, (?:cargar|ver) más, (?:carregar|ver) mais, carica altri
    meer laden, показать ещ[её], もっと見る, さらに表示, 加载更多, 查看更多, 더 ?보기
""")
_POST = any_of("""
    post, article, story, entry, item, chapter, lesson, episode, topic, thread, recipe, product, news, gallery, up
    beitrag, artikel, eintrag, meldung, thema, kapitel, billet, sujet, chapitre, art[ií]culo, entrada, not[ií]cia
    articolo, artigo, bericht, inlägg, wpis, artykuł, статья, запись, новость
""")
ANOTHER_ARTICLE = any_of(rf"""
    \b(?:{_NEXT_ADJECTIVE}|{_PREVIOUS_ADJECTIVE}|newer|older) {_POST}\b
    \b{_POST} (?:{_NEXT_ADJECTIVE}|{_PREVIOUS_ADJECTIVE})\b, \b(?:up|read) next\b
    [上下前后後]一?[篇条條则則章组組], [次前]の(?:記事|投稿|ニュース|エントリ|話), (?:다음|이전) ?(?:글|기사|뉴스)
""")
COMMENTS = any_of("""
    comment(?!ary), kommentar, comentari, comentário, reactie, komentar, коммент, 评论, 評論, 留言, コメント, 댓글
""")
# What else stands in a pager.
PAGER_FILLER = any_of("""
    last, letzte, derni[èe]re?, [uú]ltim[oa], laatste, of, von, sur, de, di, van, av, из, on, to, go, the, auf, zur, der
    all, alle, single, view, show, read, full, one, einer, lesen, article, artikel, story, 第, 共, 当前, 當前
    [尾末][页頁], 最後へ?, 全文, 阅读全文, 全, 目, 마지막
""")
NEXT_ARROWS = ">›»→▶►▸❯〉＞⟩⇒➔➜≫"
PREVIOUS_ARROWS = "<‹«←◀◄◂❮〈＜⟨⇐≪"

PAGE_IN_PATH = any_of("page, seite, pagina, pag, pg, strona, strana, sayfa, sida, side, sivu, oldal, stranica")
EXTENSION = any_of(r"[sxp]?html?, php\d?, aspx?, jsp, cfm, cms, do, ece")
PAGE_PARAMETER = any_of(r"""
    (?:cur|current|article|story|content)?[_-]?page[_-]?(?:d|s|no|nr|num|number|index|idx|n_\d)?
    pg(?:no|num)?, pn, pag, pagina, seite, strona, strana, sayfa, sida, side, sivu, part
""")
OFFSET_PARAMETER = any_of("start, offset, limitstart, st, skip")
SESSION_PARAMETER = any_of("s, sid, session_?id, ref, from, source")
COMMENTS_IN_URL = any_of("comment, kommentar, [?&]cpage=, replytocom")
# Folders whose numbered members are articles in their own right.
COLLECTION = any_of("""
    posts?, articles, stories, news, blogs?, entry, entries, items?, nodes?, archives?, notes?, html?, id, [a-z], view
    show, detail, chapters?, episodes?, lessons?, issues?, topics?, threads?, comics?, photos?, products?, day
    week, vol
""")

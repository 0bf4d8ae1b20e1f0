"""Tell from an extracted text alone whether it may be a removal or maintenance notice instead of an article."""

import re
from urllib.parse import unquote, urlsplit

from .length import text_length
from .patterns import any_of, lazy_pattern
from .url_dates import date_in_url

NOTICE_LENGTH = 800  # by `text_length`
LONGEST_WALL = 10_000  # characters; a consent page can be long
_OPENING = 150  # characters
_MIN_SLUG_WORD = 4  # letters

_COMMON_IN_URLS = {"page", "article", "story", "post", "news", "site", "view", "index", "html", "item"}

_SITE = "(?:(?:our|the|this) )?(?:web ?)?(?:site|servers?|systems?|platform|service|blog)"
_MAINTENANCE = lazy_pattern(
    any_of(f"""
        we(?:['’]re| are) (?:currently |busy |just )?(?:upgrading|updating|improving|rebuilding|working on) {_SITE}
        (?:down|closed|offline|unavailable) (?:for|due to) (?:[a-z]+ ){{0,2}}(?:maintenance|upgrades?)
        (?:undergoing|performing|carrying out) (?:[a-z]+ ){{0,2}}maintenance, we(?:['’]ll| will) be (?:right )?back
        {_SITE} is (?:currently |temporarily )?(?:being (?:upgraded|updated)|under maintenance|unavailable|offline)
        wartungsarbeiten, vorübergehend nicht (?:erreichbar|verfügbar), (?:site|service) (?:est )?en maintenance
        maintenance en cours, en mantenimiento, em manutenção, in manutenzione, технические работы
        (?:网站|網站|系统|系統|服务器)正在(?:进行|進行)?(?:维护|維護|升级|升級), (?:维护|維護|升级|升級)中
        メンテナンス(?:中|を(?:行|実施)), 점검 ?중
    """)
)
# A date does not vouch for a short page with one of these, since a site's frame may show today's.
_OUTAGE_HINT = lazy_pattern(
    any_of("""
        maintenance, (?:try|come|check) (?:again|back), back (?:soon|shortly), unavailable, inconvenience, your patience
        wartung, versuchen sie es, réessaye[rz], mantenimiento, manutenção, manutenzione, onderhoud, попробуйте
        稍[后後], しばらく, メンテナンス, 잠시 후
    """)
)
_ARTICLE = "(?:article|story|page|post|content|item|report|piece|entry|text|video|listing)"
_YOU_WANT = "(?: (?:that )?you[a-z'’ ]{3,30})?"
_TAKEN_DOWN = "(?:removed|deleted|withdrawn|retracted|unpublished|taken (?:down|offline)|expired)"
_TAKEN_DOWN_CHINESE = "(?:删除|刪除|过期|過期|下线|下線|下架|撤下|不存在|失效)"
_REMOVAL = lazy_pattern(
    any_of(rf"""
        {_ARTICLE}{_YOU_WANT} (?:has|was|is|had)(?: now| since)?(?: been)? {_TAKEN_DOWN}
        {_ARTICLE}{_YOU_WANT} (?:is )?no longer (?:available|online|exists|published|accessible)
        {_ARTICLE} (?:{_TAKEN_DOWN}|not found|does(?:n['’]t| not) exist|(?:could|can) ?not be found)
        we(?: have|['’]ve)? {_TAKEN_DOWN} (?:this|the) {_ARTICLE}
        ^(?:error )?(?:404|410)\b, ^not found
        no longer (?:show|offer|display) (?:this|the) {_ARTICLE}
        (?:artikel|beitrag|seite|inhalt)[^.!?]{{0,40}}(?:nicht mehr (?:verfügbar|abrufbar|online)|nicht gefunden)
        (?:artikel|beitrag|seite|inhalt) (?:existiert nicht mehr|steht[^.!?]{{0,40}}nicht mehr zur verfügung)
        (?:artikel|beitrag|seite|inhalt) (?:ist|wurde) (?:\w+ )?(?:abgelaufen|gelöscht|entfernt|depubliziert)
        (?:article|page|contenu)[^.!?]{{0,30}}(?:n['’]est plus (?:disponible|en ligne)|n['’]existe plus|introuvable)
        (?:article|page|contenu) (?:a expiré|a été (?:supprimé|retiré|dépublié))
        (?:artículo|página|contenido|noticia)[^.!?]{{0,30}}(?:ya no (?:está disponible|existe)|ha caducado|no encontrad)
        (?:artículo|página|contenido|noticia) (?:ha sido|fue) (?:eliminad|retirad)
        (?:artigo|página|conteúdo|notícia)[^.!?]{{0,30}}(?:não está mais disponível|foi removid|expirou|não encontrad)
        (?:articolo|pagina|contenuto)[^.!?]{{0,30}}(?:non è più disponibile|è stat[oa] rimoss|è scadut|non trovat)
        (?:artikel|pagina|bericht) is (?:niet (?:meer|langer) beschikbaar|verwijderd|verlopen)
        (?:статья|страница|материал|публикация) (?:была? )?(?:удал[её]н|больше не ?доступ|не найден|снята? с публикации)
        (?:文章|内容|內容|页面|頁面|网页|網頁|稿件|新闻|新聞|本文|该文)[^。！？]{{0,8}}{_TAKEN_DOWN_CHINESE}
        (?:記事|ページ|コンテンツ)[はが][^。！？]{{0,24}}(?:削除され|見つかりません|存在しません|(?:公開|掲載|配信)を?終了)
        (?:公開|掲載|配信)(?:期間|期限)[がはを]?(?:終了|過ぎ|切れ)
        (?:삭제|만료)(?:된|되었거나) (?:기사|게시|페이지)
        (?:기사|게시물|페이지)[가이는은] (?:삭제|만료), 페이지를 찾을 수 없
    """)
)
# Ordinary articles use these too, so they count only in a text that has taken the place of another.
_REMOVAL_HINT = lazy_pattern(
    any_of(rf"""
        \b{_TAKEN_DOWN}, no longer, any ?more\b, taken off, pulled, lapsed, (?:has|have) (?:ended|run out)
        nicht mehr, entfernt, gelöscht, abgelaufen, zurückgezogen, n['’]\w+ plus\b, supprimé, retiré, expiré
        ya no\b, eliminad[oa], retirad[oa], caducad[oa], expirad[oa], não está mais, já não, removid[oa]
        non è più, rimoss[oa], scadut[oa], niet (?:meer|langer), verwijderd, verlopen
        inte längre, tagits bort, borttagen, ikke (?:lenger|længere), fjernet, slettet, poistettu, ei (?:ole )?enää
        usunięt, nie jest już, wygasł, odstraněn, smazán, již není, törölt, már nem, nu mai este, șters
        kaldırıl, silin(?:di|miş), dihapus, tidak lagi, bị (?:xóa|xoá|gỡ), không còn, αφαιρέθηκε, διαγράφηκε
        удал[её]н, больше не, видален, більше не, حذف, إزالة, لم يعد, הוסר, נמחק, हटा दि, ถูกลบ
        {_TAKEN_DOWN_CHINESE}, 到期, 移除, 撤稿, 削除, 終了しました, 非公開, 삭제, 만료, 더 이상
    """)
)
_WORD = re.compile(r"\d+|[^\W\d_]+")


def may_be_notice(url: str, title: str | None, text: str, published: str | None, longest: int = NOTICE_LENGTH) -> bool:
    """Whether a page is short, and reads as a notice or has neither a date nor a title that fits its URL."""
    if len(text) > LONGEST_WALL:
        return False
    is_short, is_dated = text_length(text) <= longest, own_date(url, published)
    if (is_short or not is_dated) and (opens_with_removal(text) or opens_with_maintenance(text)):
        return True
    if not is_short or (is_dated and not _OUTAGE_HINT.search(f"{title}\n{text}".lower())):
        return False
    parts = urlsplit(url)
    slug = unquote(f"{parts.path.rstrip('/').rpartition('/')[2]} {parts.query} {parts.fragment}").lower()
    words = {word for word in _WORD.findall(slug) if word.isdigit() or len(word) >= _MIN_SLUG_WORD}
    return (words - _COMMON_IN_URLS).isdisjoint(_WORD.findall((title or "").lower()))


def own_date(url: str, published: str | None) -> str | None:
    """The date of publication, unless it may have been read from the URL, which a notice there shares."""
    in_url = "-".join(f"{number:02}" for number in date_in_url(url))
    return None if published == in_url else published


def says_maintenance(text: str) -> bool:
    return bool(_MAINTENANCE.search(text.lower()))


def opens_with_maintenance(text: str) -> bool:
    return says_maintenance(text[:_OPENING])


def opens_with_removal(text: str) -> bool:
    return says_removed(text[:_OPENING])


def hints_at_removal(text: str) -> bool:
    """For a text that stands where an article stood: whether it is short, and speaks of something that has ended."""
    is_short = text_length(text) <= NOTICE_LENGTH
    return is_short and bool(_REMOVAL_HINT.search(text.lower())) and not says_maintenance(text)


def says_removed(text: str) -> bool:
    """Whether a text says that its page has expired, was taken down or does not exist."""
    return bool(_REMOVAL.search(text.lower()))

"""The parts of a page that change by themselves between visits: relative times, counters and signatures."""

import re

from ..extraction.patterns import any_of, lazy_pattern

_LONGEST_LINE = 80  # of a line that says little besides when the page was updated

_AMOUNT = any_of(r"""
    \d+, an?, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, fifteen, twenty, thirty
    a few, several, half an, eine[rm]?, une?, una, uma?, wenigen, quelques
""")
_UNIT = any_of("""
    sec, se[ckg]on?u?n?d, min, hr, hour, day, week, month, year, moment, stunde, std, tag, woche, monat, jahr
    heure, jour, semaine, mois, an, hora, día, dia, semana, mes, año, ora, ore, giorn, settiman, uur, dag
    timm, time, tunti, päivä, godzin, dni, hodin, dakika, saat, gün, menit, jam, hari
    сек, мин, час, дн, день, недел, месяц
""")
_COUNT = rf"{_AMOUNT} ?(?:{_UNIT}[^\W\d]{{0,5}}|[smhd])\b\.?"
_SPAN = rf"(?:about |less than |over )?{_COUNT}(?:,? (?:and )?{_COUNT})?"
_RELATIVE_TIME = any_of(rf"""
    \b{_SPAN} (?:ago|fa|geleden|назад|atrás|sedan|siden|sitten|temu|önce|(?:yang )?lalu)\b
    \b(?:vor|il y a|hace|há|před) {_SPAN}
    \b(?:just now|moments ago|gerade eben|à l['’]instant|только что)\b, 刚刚, 剛剛, たった今, 방금
    \d+ ?(?:秒|分[钟鐘]?|小[时時]|時間|天|日|[周週]間?|[个個かヶ]月|年) ?前
    \d+ ?(?:초|분|시간|일|주|개월) ?전
""")
_LABEL = any_of("""
    (?:last )?(?:updated?|modified|edited), posted, published, (?:zuletzt )?aktualisiert, veröffentlicht, mis à jour
    publié, actualizado, publicado, atualizado, aggiornato, bijgewerkt, обновлено
    (?:最[后後終])?更新[于於]?, 发布于?, 수정
""")
_COUNTER = any_of(r"""
    \d[\d.,]*[km]? ?(?:views|reads|likes|shares|comments?|aufrufe|vues|visitas|просмотр\w*|次?(?:阅读|浏览|閱讀|瀏覽))
    (?:views|阅读|浏览|閱讀|瀏覽|閲覧数|조회수?)[量次数數]* ?[:：]? ?\d[\d.,]*
""")
_WHOLE_LINE = lazy_pattern(
    rf"\W*(?:{_LABEL}\W*(?:today|yesterday)(?:\W+(?:at )?[\d:]+ ?(?:[ap]m)?)?|{_COUNTER})\W*", re.I
)
_LABELLED_TIME = lazy_pattern(rf"{_LABEL}[:：]? ?{_RELATIVE_TIME}", re.IGNORECASE)
_ANY_LABEL = lazy_pattern(_LABEL, re.IGNORECASE)
_SENTENCE = lazy_pattern(r"(?:\w+,? ){5,}\w+[.!?]")
_BARE_TIME = lazy_pattern(_RELATIVE_TIME, re.IGNORECASE)

# Query parameters that sign a URL, name a visit or defeat caches.
PARAMETER = lazy_pattern(
    any_of("""
        x-(?:amz|goog|oss)-.*, .*sig(?:n|nature)?, .*token.*, .*nonce, exp(?:ires?|iry)?, policy, key-pair-id, hmac
        awsaccesskeyid, ossaccesskeyid, googleaccessid, auth(?:_key)?, hdn(?:ts|ea), md5, s[et], _nc_.*, o[eh]
        sid, sess(?:ion)?_?(?:id)?, visit, ts, time(?:stamp)?, _, cb, cachebust(?:er)?, rand(?:om)?, rnd
    """),
    re.IGNORECASE,
)
# Picture services sign with these too. In a link, they mostly name a search or a page.
PICTURE_PARAMETER = lazy_pattern(rf"{PARAMETER.pattern}|[se]|auth.*|(?:valid_?)?until|ttl", re.IGNORECASE)


def without_volatile_text(text: str) -> str:
    """The text without "Updated 5 minutes ago" and the like. In running prose, "three years ago" stays."""
    lines = _LABELLED_TIME.sub("", text).splitlines()
    return "\n".join(line if len(line) > _LONGEST_LINE else _lasting_part(line) for line in lines)


def _lasting_part(line: str) -> str:
    if _SENTENCE.fullmatch(line) and not _ANY_LABEL.search(line):
        return line
    rest = "" if _WHOLE_LINE.fullmatch(line) else _BARE_TIME.sub("", line)
    return rest if any(map(str.isalnum, rest)) else ""

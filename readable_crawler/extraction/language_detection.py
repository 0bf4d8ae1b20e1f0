"""Detect the language of a text, with the trigram model (whatlang's) that is compiled into turbohtml."""

from .length import text_length
from .patterns import lazy_pattern

_SAMPLE = 1_500  # characters
_SHORTEST_TEXT = 100
_SHORTEST_IN_OWN_SCRIPT = 30  # the script alone tells Greek, Korean or Thai
# Confidence times letters. Close languages, such as Danish and Norwegian, never reach a high confidence.
_LEAST_EVIDENCE = 90
_SHARED_SCRIPTS = frozenset({"Latin", "Cyrillic", "Arabic", "Devanagari", "Hebrew"})
_NOT_WORDS = lazy_pattern(r"https?://\S+|\d+")
_LATIN = lazy_pattern("[A-Za-z\u00c0-\u024f\u1e00-\u1eff]+")
# The detector's ISO 639-3 codes, each with the tag that pages use.
_CODES = """
    afr:af aka:ak amh:am ara:ar aze:az bel:be ben:bn bul:bg cat:ca ces:cs cmn:zh cym:cy dan:da deu:de ell:el eng:en
    epo:eo est:et fin:fi fra:fr guj:gu heb:he hin:hi hrv:hr hun:hu hye:hy ind:id ita:it jav:jv jpn:ja kan:kn kat:ka
    khm:km kor:ko lat:la lav:lv lit:lt mal:ml mar:mr mkd:mk mya:my nep:ne nld:nl nob:nb ori:or pan:pa pes:fa pol:pl
    por:pt ron:ro rus:ru sin:si slk:sk slv:sl sna:sn spa:es srp:sr swe:sv tam:ta tel:te tgl:tl tha:th tuk:tk tur:tr
    ukr:uk urd:ur uzb:uz vie:vi yid:yi zul:zu
"""
_TAGS = {pair[:3]: pair[4:] for pair in _CODES.split()}


def detect_language(text: str) -> str | None:
    """A tag such as `de`, or None if the text is too short or leaves doubt."""
    import turbohtml.detect  # most pages declare their language

    # The longest lines are the prose. Short ones are headings, code and table cells.
    lines = sorted(text[: 20 * _SAMPLE].splitlines(), key=len, reverse=True)
    sample = _NOT_WORDS.sub("", " ".join(lines)[:_SAMPLE])
    # Text in other scripts borrows Latin names and commands, which take more letters than its own words do.
    other = _LATIN.sub("", sample)
    if 3 * _letters(other) > _letters(sample):
        sample = other
    match, length = turbohtml.detect.detect_language(sample), _letters(sample)
    if match.script in _SHARED_SCRIPTS:
        is_sure = length >= _SHORTEST_TEXT and match.confidence * length >= _LEAST_EVIDENCE
    else:
        is_sure = length >= _SHORTEST_IN_OWN_SCRIPT
    return _TAGS.get(match.language or "") if is_sure else None


def _letters(text: str) -> int:
    return text_length("".join(filter(str.isalpha, text)))

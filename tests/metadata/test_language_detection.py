"""The language of a page that declares none."""

import pytest

from readable_crawler import ExtractOptions, extract
from readable_crawler.extraction.language_detection import detect_language

TEXTS = {
    "en": "The old mill by the stream is turning again after forty years, and the bakery on the square buys all of "
    "the flour that it can grind on a Saturday.",
    "de": "Die alte Mühle am Bach dreht sich nach vierzig Jahren wieder, und die Bäckerei am Markt kauft das ganze "
    "Mehl, das an einem Samstag gemahlen wird.",
    "fr": "Le vieux moulin du ruisseau tourne de nouveau après quarante ans, et la boulangerie de la place achète "
    "toute la farine que l'on peut y moudre le samedi.",
    "es": "El viejo molino del arroyo vuelve a girar después de cuarenta años, y la panadería de la plaza compra "
    "toda la harina que se puede moler en un sábado.",
    "pt": "O velho moinho do ribeiro voltou a girar depois de quarenta anos, e a padaria da praça compra toda a "
    "farinha que os voluntários conseguem moer aos sábados.",
    "ru": "Старая мельница у ручья снова работает после сорока лет простоя, и пекарня на площади покупает всю муку, "
    "которую удаётся смолоть за одну субботу. Жители деревни сами починили крышу и расчистили канал, а новые "
    "жернова нашлись в соседней долине, где они много лет служили столом.",
    "el": "Ο παλιός μύλος γυρίζει ξανά μετά από σαράντα χρόνια.",
    "ja": "小川のそばの古い水車が四十年ぶりに回り始めた。",
    "ko": "시냇가의 낡은 물레방아가 사십 년 만에 다시 돌기 시작했다.",
    "zh": "今天我们使用 Kubernetes 和 Docker container 部署 server 服务，首先安装 kubectl command line tool。",
}


@pytest.mark.parametrize(("language", "text"), TEXTS.items(), ids=TEXTS)
def test_a_language_is_detected(language, text):
    assert detect_language(text) == language


@pytest.mark.parametrize(
    "text", ["", "Hello there.", "東京", "12 34 56 " * 50, "https://example.com/a/long/address " * 9]
)
def test_too_little_text_gives_none(text):
    assert detect_language(text) is None


def test_code_does_not_outweigh_prose():
    assert (
        detect_language("\n".join([*["return the value of this string if it is not found"] * 60, *[TEXTS["de"]] * 12]))
        == "de"
    )


@pytest.mark.parametrize(
    ("declared", "option", "expected"),
    [("", None, "de"), ("", "fr-CH", "fr-CH"), ("nl", None, "nl"), ("und", None, "de")],
)
def test_detection_comes_after_the_page_and_the_option(declared, option, expected):
    html = f'<html lang="{declared}"><p>{TEXTS["de"]}</p>'
    assert extract(html, ExtractOptions(language=option)).metadata.language == expected

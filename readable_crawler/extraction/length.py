"""A measure of text length that means about the same in every script."""

import re

# Kana, ideographs and Hangul syllables.
CJK_CHARACTERS = "\u3005\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_CJK_RUN = re.compile(f"[{CJK_CHARACTERS}][{CJK_CHARACTERS}]*")  # `re` scans for a leading set, unless it is repeated
_LETTERS_A_CJK_CHARACTER = 3


def text_length(text: str) -> int:
    """The number of characters, where a Chinese, Japanese or Korean one counts as three letters."""
    if text.isascii():
        return len(text)
    return len(text) + (_LETTERS_A_CJK_CHARACTER - 1) * sum(map(len, _CJK_RUN.findall(text)))

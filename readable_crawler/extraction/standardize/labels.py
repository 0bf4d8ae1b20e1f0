"""The texts of buttons, headings and labels that repairs recognize, in lower case."""

import re

from ..patterns import lazy_pattern
from .tags import word_set

CODE_BUTTON = lazy_pattern(
    r"""(?:copy|copied)(?:\ (?:the\ )?(?:code|snippet|text|command)(?:\ block)?)?(?:\ to\ clipboard)? | content_copy
    | code | (?:view\ )?(?:raw|plain) | wrap | (?:code\ )?kopieren | copier(?:\ le\ code)? | copiar?(?:\ código)?
    | копировать | 已?复制(?:代码)? | 代码解读 | 複製(?:程式碼)? | (?:コードを)?コピー(?:する)? | 복사""",
    re.VERBOSE,
)
FOOTNOTE_HEADINGS = word_set("footnote footnotes endnotes fußnote fußnoten 脚注 腳註 脚註 각주")
NOTE_LIST_HEADINGS = FOOTNOTE_HEADINGS | word_set("""
    note notes references sources anmerkung anmerkungen quellen nota notas références noten voetnoten przypisy
    примечания сноски 注 註 注释 注釈 註釋 备注 参考文献 参考资料 주
""")
BACKLINK_LABELS = ("back", "back to text", "back to the text", "return", "return to text", "zurück", "返回", "戻る")
PERMALINK_LABELS = ("permalink", "link to", "direct link", "anchor", "copy link", "section titled", "permanent link")

LANGUAGES = word_set("""
    apache asm astro awk bash bat batch c c# c++ clojure cmake cmd coffeescript console cpp crystal cs csharp css csv
    cuda dart diff django docker dockerfile elisp elixir elm erb erlang fish fortran fsharp gdscript glsl go golang
    gradle graphql groovy haskell hcl html http ini java javascript jinja js json json5 jsonc jsx julia kotlin kt
    latex lean less lisp lua make makefile markdown matlab md mermaid mysql nginx nim nix objc objective-c objectivec
    ocaml pascal perl php powershell prolog properties proto protobuf ps1 py pycon python python3 r racket rb ruby rs
    rust sass scala scheme scss sh shell solidity sql svelte swift terraform tex toml ts tsx typescript vb vba
    verilog vim vue xml yaml yml zig zsh
""")
NO_LANGUAGE = word_set("none text txt plain plaintext nohighlight no-highlight default fallback undefined auto generic")

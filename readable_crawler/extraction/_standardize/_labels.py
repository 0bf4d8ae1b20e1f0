"""Words that label a thing rather than belong to it, in lower case."""

from ._tags import word_set

COPY_LABELS = frozenset(
    """copy,copy code,copied,copy to clipboard,copy snippet,copy codecopied,copycopied,code,raw,view raw,wrap,
    view plain,content_copy,kopieren,code kopieren,copier,copier le code,copiar,copiar código,copia,копировать,
    复制,复制代码,代码解读,複製,複製程式碼,已复制,コピー,コピーする,コードをコピー,복사""".replace("\n    ", "").split(
        ","
    )
)
FOOTNOTE_HEADINGS = word_set("footnote footnotes endnotes fußnoten 脚注 腳註 脚註 각주")
NOTE_LIST_HEADINGS = FOOTNOTE_HEADINGS | word_set(
    "notes references sources anmerkungen quellen notas 注 注释 註釋 参考文献"
)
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

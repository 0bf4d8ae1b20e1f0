"""Patterns for the words around authors' names, in the languages that are read."""

_WRITTEN = (
    r"(?:written|posted|published|reported|reporting|story|words|text|article|authored|created|submitted|analysis|insights"
    r"|geschrieben|verfasst|veröffentlicht|erstellt|gepostet|ein (?:gast)?(?:beitrag|artikel|kommentar|bericht)"
    r"|(?:gast|blog.?)?beitrag|artikel|kommentar|interview|écrit|publié|rédigé|posté|propos recueillis|escrito"
    r"|publicado|scritto|pubblicato|geschreven|skrevet|skriven)"
)
_BY = r"(?:by|von|par|por|door|di|av|af|przez|oleh|от|від|του|της|โดย)"
_AUTHOR = (
    r"(?:authors?|author\(s\)|writers?|reporters?|autor(?:in|en|innen|a|es|e|ka|\*in|/in|:in)?|auteure?s?|autrice"
    r"|verfasser(?:in)?|text[eo]?|tekst|words|yazar|szerző|автор(?:[ыи]|ка)?|текст|teksti|kirjoittaja|penulis"
    r"|tác giả|συντάκτης|लेखक|ผู้เขียน|الكاتبة?|المؤلف|تقرير|כתב[הת]?|כותבת?|מחברת?)"
)
# These need no colon.
_WRITTEN_BY = r"(?:بقلم|كتبت?|كتبها?|كتابة|إعداد|بواسطة|نویسنده|מאת|נכתב על[ -]ידי|γράφει [οη]|autor(?:en|innen))"
_AND_MORE = r"(?:\s?(?:&|/|\b(?:and|und|et|y)\b)\s?(?:[fp]h?oto|bild|interview|video|image|picture)\w{0,7})?"
# "By" and its like. Alone, the short ones are common words, so a name must follow.
BY = rf"(?:{_WRITTEN}{_AND_MORE}\s{{1,2}})?{_BY}(?:\s?:\s?|\s)"
LABEL = rf"(?:{_AUTHOR}{_AND_MORE}\s?(?::\s?|\t)|{_WRITTEN_BY}(?:\s?[:/–-]\s?|\s))"
# Much quicker to search for. It is matched in lower case, with a NUL around each element's text.
BY_HINT = (
    rf"[^\w-](?:{_BY}[\s:\0]|{_AUTHOR}\s?[:\0&/]|{_WRITTEN_BY}|text und|words and|l.auteur)"
    r"|[者文稿글]|ライター|書いた人|기자|특파원|논설위원|작성자|필자"
)
AUTHOR_CARD_LABEL = rf"{_WRITTEN} {_BY}|{_AUTHOR}"
ABOUT_AUTHOR = rf"(?:about(?: the)?|über (?:den|die)|sobre el|à propos de l.)\s?{_AUTHOR}\s?:?\s?"
MORE_BY = r"(?:(?:view|see|read) )?(?:all|more|alles?|mehr|weitere)(?: \w+)? (?:by|from|von)\s"
CJK_ROLE = r"(?:本报|本報|特约|特約|见习|实习)?(?:记者|記者)\s?"
CJK_LABEL = (
    r"(?:(?:本文|原文|文章)?作\s?者|撰文|撰稿人?|筆者|著者|執筆者?|投稿者|ライター|取材・文|文・写真|文・構成|この記事を書いた人"
    r"|글쓴이|작성자|필자)\s?[:/|=\s】]\s{0,2}"
    r"|(?<![\w])(?:文|글|文[/·]图|图[/·]文)\s?[:/|=●丨]\s{0,2}"
    r"|(?<!摄影)(?<!攝影)(?:记者|記者)(?:\s?[:/]\s{0,2}|\s)"
)
CHINESE_SURNAMES = (
    "王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫马馬朱胡郭何高林罗羅郑鄭梁谢謝宋唐许許韩韓冯馮邓鄧曹彭曾肖蕭田董袁潘于蒋蔣蔡余杜叶葉程苏蘇魏"
    "吕呂丁任沈姚卢盧姜崔钟鍾谭陆汪范金"
    "廖贾夏韦付方白邹孟熊秦邱江尹薛闫段雷侯龙史陶黎贺顾毛郝龚邵万钱严戴莫孔向汤倪焦温施洪賴"
)
KOREAN_SURNAMES = (
    "김이박최정강조윤장임한오서신권황안송류전홍고문양손배백허유남심노하곽성차주우구민진나지엄채원천방공현함변염여추도"
)
JAPANESE_SURNAMES = "佐藤|鈴木|高橋|田中|伊藤|渡辺|山本|中村|小林|加藤|吉田|山田|佐々木|山口|松本|井上|木村|清水"
CJK_NAME_THEN_ROLE = (
    rf"(?<!\w)((?:[{KOREAN_SURNAMES}]\w\w(?<![부팀국])[ ·,]{{1,2}}){{0,3}}[가-힣]{{2,4}})"
    r"\s?(?:선임|수석|전문|인턴|객원)? ?"
    r"(?:기자|특파원|논설위원)(?!\w)"
    r"|(?:记者|記者)(\w{2,3})\s?(?:/\w{0,4})?(?:报道|報導)"
    r"|(?:^|[\s【(])((?:\w{1,3}(?<![部局]) )?\w{2,5}?)(?<!摄影)(?<!攝影)\s?(?:記者|/文)[】)]?$"
)
# What stands before "by" when the name that follows is not the author's.
OTHER_CREDIT = (
    r"photo|foto|image|\bbild|picture|illustra|video|graphi|grafik|edit|review|check|verifi|translat|übersetz"
    r"|traduit|sponsor|present|präsentiert|power|design|theme|host|support|provided|approved|built|produced|directed"
    r"|printed|owned|operated|funded|maintained|developed"
    r"|updated|modified|ranked|sort|filter|music|©|摄|攝|写真|撮影|图片|사진|фото|تصوير|ترجمة|צילום"
)
CREDIT_LINE = (
    r"(?:photo|foto|image|bild|picture|illustra|edited|reviewed|medically|fact.check|translat|sponsor|©)"
    r"|(?:责任|責任)?(?:编辑|編輯|編集)|责编|来源|來源|摄影|攝影|写真|撮影|사진"
)
AND = r"and|And|AND|UND|und|et|y|e|en|og|och|i|и|ve|with|mit|avec|dan|ja|و"
# A name ends before these.
NAME_END = (
    r"\s(?:on|am|le|il|op|in|at|[Ff]or|für|pour|para|from|aus|vom|is|ist|est|has|hat|via|under|to|of)(?:\s|$)"
    r"|\s(?i:published|updated|posted|last|veröffentlicht|aktualisiert|publié|mis à|publicado|follow|share|photos?"
    r"|fotos?|illustrat\w+|edited|reviewed|comments|kommentare)\b"
)
CJK_NAME_END = (
    r"来源|來源|责任|責任|责编|编辑|編輯|編集|发布|發布|发表|时间|時間|日期|浏览|点击|阅读|摄影|攝影|报道|報導|通讯员|实习生|字体|字号"
    r"|分享|评论|写真|撮影|公開|更新|입력|수정|인턴|기자|특파원|사진|/文|/摄|[图圖]\s?[/:]"
)
PARTICLES = "von van de der den da das do dos del della di du la le bin ibn al el ten ter zu vom y e af"
# Words of labels, buttons and sentences, which never occur in a name.
COMMON_WORDS = (
    "about admin all and article articles author authors bio blog by click comments contact from full home how latest "
    "min minutes more my next our page post posted posts profile published read reading share source subscribe tags "
    "the this updated view views what why with written your advertisement category categories uncategorized "
    "monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat "
    "aktualisiert alle anzeige artikel autor autorin autorenseite beitrag beiträge deinen die ein eine einem einer "
    "für lesezeit mehr quelle teilen über uhr und unser unsere veröffentlicht allgemein montag dienstag mittwoch "
    "donnerstag freitag samstag sonntag les une publié publicado los las para "
    "twitter facebook instagram linkedin pinterest whatsapp youtube telegram reddit mastodon bluesky tiktok rss "
    "email e-mail mail print tweet follow drucken folgen partager imprimer compartir imprimir condividi delen "
    "copy link save listen merken vorlesen speichern enviar guardar comentario comentarios commenter suivre "
    "ago vor hace seit zuletzt geändert text edition revised modified"
)
# Accounts, and the words of buttons and templates.
PLACEHOLDERS = (
    r"(?:site|web|super|wp|blog)?admin\w{0,9}|webmaster|root|user\d*|superuser|guest|gast|anonym\w{0,4}|unknown"
    r"|unbekannt|noauthor|publisher|sun|none|null|undefined|na|default|test|authors?|autor(?:in|en)?|auteur|by|von|par|por|door|name|authorname|editor"
    r"|(?:written|posted)by|about(?:us|me|theauthor)?|home|profile?|(?:read|learn)?more|mehr|follow|share|contact"
    r"|kontakt|email|website|twitter|facebook|instagram|linkedin|wordpress|login|subscribe|(?:view|see)?all\w*posts\w*"
    r"|agenc(?:y|ies|es|ias)|agentur(?:en)?|wires?|newsletter|daily|news|nachrichten|aktuelles|actualités|noticias|notizie|nieuws"
    r"|管理员|管理員|管理者|管理人|佚名|匿名|未知|不详|本站|本网|网络|原创|小编|관리자|운영자|админ\w*"
)
AGENCIES = r"\b(?:dpa|afp|ap|reuters|apa|sda|epd|kna|efe|ansa|pti|ians|associated press|presse-agentur|france-presse)\b"
NEWSROOM = r"r[eé]da[ckz]+[tci]i?[oóe]|редакц"
# Editorial desks and agencies, then companies: valid in a byline, but not people.
DESKS = (
    r"\b(?:staff|team|desk|newsdesk|newsroom|editors|editorial?|ressort|contributors|agenc\w+|agentur\w*|press|presse\w*"
    rf")\b|{AGENCIES}|{NEWSROOM}|编辑部|編輯部|編集部|新华社|贡献者|通信|ajans"
)
FIRMS = (
    r"\b(?:news|media|magazine?|online|gmbh|inc|ltd|limited|plc|llc|ag|e\.\s?v|verlag|group|universit\w+|institute?|program(?:me)?"
    r"|foundation|association|department|council|society|college|ministry|daily|project|cent(?:er|re)|office|laborator\w+"
    r"|institut[o]?|universi[td]\w+|d[ée]partement|departamento|dipartimento|minist[eè]r\w+|abteilung|fachbereich)\b"
    r"|stiftung|verband"
    r"|뉴스|일보|[日时晚]报|新[聞闻]|财经|財經|\w\w[网網]$|ニュース|デジタル"
)
# After a place or a first name, these make the name of a paper or a shop.
OUTLETS = (
    r"\b(?:times|herald|observer|chronicle|tribune|gazette|journal|courier|mercury|star|sun|standard|review|report"
    r"|weekly|today|live|now|business|insider|monitor|bulletin|independent|radio|tv|shop|store|studios?|design"
    r"|mail|express|echo|guardian|dispatch|telegraph|kurier|bote|anzeiger|rundschau|nachrichten|courrier|quotidien"
    r"|diario|correo|corriere|gazzetta|giornale|krant)\b|\w*(?:zeitung|blatt)\b"
)
ROLES = (
    r"\b(?:senior|chief|staff|contributing|managing|associate|deputy|special|guest|political|executive|freelance)\b"
    r"|\b(?:editor|writer|rep[oó]rter[oa]?|correspondent|columnist|journalist\w*|analyst|director|manager|founder|ceo|cto"
    r"|president|professor|coordinator|representative|consultant|officer|strategist|head of"
    r"|contributor|specialist|expert|engineer|producer|photographer|\w*redakteur\w*|\w*korrespondent\w*|\w+ologist"
    r"|scientist|researcher|lecturer|fellow|intern|assistant|advis[eo]r|curator|critic|chair|secretary|volunteer"
    r"|\w*leiter(?:in)?|\w*referent(?:in)?|\w*sprecher(?:in)?|\w*wissenschaftl\w+|\w*mitarbeiter(?:in)?|volontär(?:in)?"
    r"|geschäftsführ\w+|vorsitzender?|rédact(?:eur|rice)|direct(?:eur|rice|ora)|correspondante?|chercheu\w+|chargée?"
    r"|responsable|envoyée?|periodista|corresponsal|redactora?|investigadora?|profesora?|jef[ea]|giornalista|inviat[oa]"
    r"|ricercat\w+|jornalista|verslaggever|redacteur|корреспондент|редактор|обозреватель|مراسلة?|محررة?)\b"
)
DEGREES = r"(?:ph\.?d|m\.?d|mba|msc|m\.?s|m\.?a|rdn?|rn|cpa|cfp|cfa|esq|dvm|vmd|mph|j\.?d)\.?®?"

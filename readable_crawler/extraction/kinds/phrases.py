"""What pages that are not articles say. Each is a regular expression over lower-case text.

A `_TITLE` must be a whole part of a page's title. A `_TEXT` is looked for in a short page's text.
"""

from ..patterns import any_of

INTERJECTION = any_of("""
    (?:wh)?o+ps+, uh[ -]oh, oh no, (?:we(?:'re| are) )?sorry, h?ups, hoppla, oups, désolé, lo sentimos, vaya, ops
    spiacenti, entschuldigung, 抱歉, 对不起, 很抱歉, 哎呀, 申し訳(?:ありません|ございません), 죄송합니다, извините
""")

_STATUS = "(?:40[0-4]|410|429|50[0-4])"
_ERROR = any_of("error, fehler, erreur, errore, erro, fout, fel, błąd, ошибка, 错误, 錯誤, 出错[了啦]?, エラー, 오류")
_THING = any_of("page, article, post, story, file, content, document, url, resource, topic, thread")
_THE_THING = f"(?:(?:the|this|that) )?(?:requested )?{_THING}"
_MISSING = any_of(f"""
    {_THE_THING} (?:(?:was|is) )?(?:not found|not available|unavailable|missing|removed|gone)
    {_THE_THING} (?:can(?:'t|not| not)|could(?:n't| not)) be found
    {_THE_THING} (?:does(?:n't| not) exist(?: yet)?|no longer exists|is no longer available)
    {_THE_THING} has been (?:removed|deleted)
    there is (?:currently )?no text in this page, (?:dieses thema|diese seite) existiert (?:noch )?nicht
    we (?:can(?:'t|not)|could(?:n't| not)) (?:seem to )?find (?:that|this|the) {_THING}
    (?:die |diese )?(?:seite|artikel) (?:wurde |konnte )?(?:leider )?nicht (?:gefunden|verfügbar)(?: werden)?
    (?:la |cette )?page (?:est )?(?:introuvable|non trouvée|n'existe (?:pas|plus)), p[aá]gina n(?:o|ão) encontrada
    pagina (?:non trovata|niet gevonden), sidan (?:kunde inte hittas|hittades inte), siden (?:blev|ble) ikke fun[dn]et
    nie znaleziono strony, strona nie (?:istnieje|została znaleziona), stránka nenalezena, sayfa bulunamadı
    страница не (?:найдена|существует)
    (?:该|此|您访问的)?(?:[页頁]面|网页|網頁|文章|内容)(?:不存在|未找到|找不到了?|已被?删除|不见了|走丢了)
    找不到(?:该|此)?(?:[页頁]面|网页|網頁), 未找到页面
    (?:お探しの|指定された)?(?:ページ|記事)[がは](?:見つかりません|存在しません)(?:でした)?
    (?:요청하신 )?페이지를 찾을 수 없(?:습니다|음)
""")
_FAULT = any_of("""
    not found, nothing (?:found|here), nicht gefunden, nichts gefunden, introuvable, no encontrad[oa], forbidden, gone
    (?:internal )?server error, service (?:temporarily )?unavailable, bad (?:gateway|request), gateway time-?out
    something (?:went|has gone) wrong, an? (?:unexpected )?error (?:has )?occurred, database error, unauthorized
    error establishing a database connection, (?:site |website )?(?:is )?(?:under|down for) maintenance
    (?:we(?:'ll| will) )?be (?:right )?back(?: soon| shortly)?, back (?:soon|shortly), (?:scheduled|planned) maintenance
    temporarily unavailable, (?:系统|网站)维护中?, メンテナンス中, wartungsarbeiten
    maintenance mode, wartungsmodus, ein fehler ist aufgetreten, une erreur est survenue, エラーが発生しました
    服务器错误
""")
ERROR_TITLE = any_of(f"""
    (?:http )?(?:{_ERROR} ?)?{_STATUS} ?(?:{_ERROR}(?: page)?)?, {_ERROR}(?: page)?
    (?:{_ERROR} )?(?:{_STATUS} ?)?(?:{_MISSING}|{_FAULT})(?: ?{_STATUS})?
""")
ERROR_TEXT = any_of(f"""
    {_MISSING}, {_THING} (?:that )?you(?:'re| are| were| have)? (?:looking for|requested|asked for|trying to)
    nothing was found at this location, was not found on this server, (?:gesuchte|angeforderte|gewünschte) seite
    page que vous (?:re)?cherchez, page demandée, página que (?:buscas|busca|estás buscando|procura)
    pagina che stai cercando, お探しの(?:ページ|記事), 您?(?:要|所)?(?:访问|查找|请求)的(?:页面|网页), 요청하신 페이지
    запрашиваемая страница
""")

CHALLENGE_TITLE = any_of("""
    just a moment, one moment,? please, one more step, attention required, access (?:to this page has been )?denied
    (?:are you|you are not|you're not) an? (?:ro)?bot, are you (?:a )?human, (?:ro)?bot (?:check|verification|or human)
    (?:please )?(?:verify|confirm|prove|verifying)(?: that)? you(?:'re| are) (?:a )?(?:human|not a (?:ro)?bot)
    making sure you're not a bot, (?:human|security|browser) (?:verification|check|checkpoint), verification required
    checking your browser(?: before accessing .{1,60})?, pardon our interruption, ddos[ -](?:guard|protection), captcha
    request (?:rejected|blocked|unsuccessful), you have been blocked, too many requests
    (?:nur )?einen moment(?: bitte)?, zugriff verweigert, sicherheitsüberprüfung, un instant, accès refusé, un momento
    acceso denegado, um momento, ci siamo quasi, even geduld, один момент, вы не робот, доступ запрещ[её]н
    проверка браузера, 请稍候, 請稍候, (?:安全|人机|访问|滑动)验证, (?:安全|人機)驗證, 验证码, 访问(?:被拒绝|异常)
    しばらくお待ちください, アクセスが拒否されました, セキュリティ(?:チェック|確認), 잠시만 기다리십시오, 보안 확인
""")
CHALLENGE_TEXT = any_of("""
    (?:verify|verifying|confirm|prove|make sure|making sure)(?: that)? you(?:'re| are) (?:a )?(?:human|not a (?:ro)?bot)
    checking (?:your browser|if the site connection), review the security of your connection
    complete the security check, unusual (?:traffic|activity) from your, enable javascript and cookies to continue
    think you were a bot, incapsula incident, dass sie (?:ein mensch|kein roboter) sind
    vous (?:êtes (?:un )?humain|n'êtes pas un robot), que (?:eres|es|usted es) (?:un )?(?:ser )?humano
    no (?:eres|es) un robot, non sei un robot, что вы не робот, 请完成(?:安全|下方|以下)?验证, 验证您是(?:否是)?真人
    拖动.{0,4}滑块, 人間であることを確認, ロボットではない?, 사람인지 확인, 로봇이 아[님닙]
""")
# In the id or address of an element that only a challenge page has. A CAPTCHA in a comment form is not one.
CHALLENGE_MARK = any_of("""
    ^challenge-(?:form|running|stage|error-text)$, ^cf-(?:challenge|browser-verification|please-wait), /orchestrate/
    captcha-delivery, px-captcha, _incapsula_resource.{0,40}(?:cwudnsai|swudnsai), anubis_challenge
    awswaf.{0,80}challenge, sec-if-cpt, /sgcaptcha
""")

_LOGIN = any_of("""
    (?:log|sign)[ -]?(?:in|on), anmeld(?:en|ung), einloggen, (?:se )?conne(?:cter|xion), identifiez-vous
    inici(?:ar?|o de) sesión, acceder, entrar, accedi, inloggen, logga in, zaloguj(?: się)?, logowanie, вход, войти
    авторизация, 登[录錄入陆], ログイン, サインイン, 로그인
""")
_REGISTER = any_of("sign[ -]?up, register, create (?:an |your )?account, registrieren, 注册, 会員登録, 회원가입")
_WHO = "(?:please |(?:member|user|account|customer|subscriber)s? |用户|会员|请|会員)"
LOGIN_TITLE = any_of(f"""
    {_WHO}?{_LOGIN}(?: ?(?:or|oder|/|&) ?{_REGISTER})?
    {_LOGIN} (?:required|erforderlich|to .{{1,40}}), ログインしてください
""")
FORM_TITLE = any_of(f"{_REGISTER}, my account, welcome back, members only, (?:forgot|reset|lost) (?:your )?password")
LOGIN_TEXT = any_of(
    f"{_LOGIN}, logged in, signed in, passwor[dt], mot de passe, contraseña, пароль, 密[码碼], パスワード, 비밀번호"
)

CONSENT_TITLE = any_of("""
    before you continue(?: to .{1,30})?, we (?:value|respect|care about) your privacy
    your privacy(?: choices| matters)?, (?:cookie|privacy) (?:consent|settings|preferences|notice|choices|wall|gate)
    (?:manage )?consent(?: required)?, (?:we use|this (?:web)?site uses) cookies
    bevor (?:sie|du) .{0,30}(?:fortfahren|weitergehen|fortfährst), (?:cookie|datenschutz|privatsphäre)[ -]?einstellungen
    ihre privatsphäre, (?:cookies? )?(?:zustimmung|zustimmen|einwilligung), avant de continuer, votre vie privée
    antes de continuar, prima di continuare, voordat je verdergaat
    (?:cookie|クッキー)の(?:使用|利用|設定)(?:について|への同意)?, 隐私设置, 쿠키 (?:설정|동의)
""")
CONSENT_TEXT = any_of("""
    (?:we|partners|site|website)(?: also)? uses? (?:[a-z-]+ ){0,3}cookies, we and our (?:[0-9]+ )?partners
    (?:accept|reject) all, store and/or access information, your consent
    (?:manage|change) your (?:choices|preferences|privacy settings)
    (?:verwende[nt]|nutz(?:en|t)|setzen)(?: wir)? cookies, wir und unsere (?:[0-9]+ )?partner, werbung und tracking
    alle akzeptieren, ihre (?:einwilligung|zustimmung), utilis(?:ons|e|ent) des cookies, nos partenaires
    votre consentement, (?:utiliza|usa)(?:mos)? cookies, nuestros socios, utilizz(?:a|iamo) (?:i )?cookie
    gebruik(?:en|t)? (?:van )?cookies, (?:cookie|クッキー)を(?:使用|利用), 使用 ?cookie, 쿠키를 사용
    использу(?:ем|ет) (?:файлы )?cookie
""")
ACCEPT = any_of("""
    accept, agree, allow, consent, akzeptier, zustimm, einverstanden, acept, aceit, accett, akkoord, 同意, 接受, 동의
    приня, соглас
""")

SEARCH_TITLE = any_of("""
    (?:[0-9]+ )?search results?(?: for.*)?, search, you searched for.*, (?:[0-9]+ |no )?results? (?:found )?for ["“'].*
    suche, suchergebnis(?:se)?(?: für.*)?, (?:du hast|sie haben) nach .* gesucht, recherche
    résultats? de (?:la )?recherche.*, resultados? d[ae] (?:la )?(?:búsqueda|busca|pesquisa).*, buscar
    risultati (?:della|di) ricerca.*, zoekresultaten.*, wyniki wyszukiwania.*, результаты поиска.*, поиск
    .*(?:搜索结果|搜尋結果|検索結果|검색 ?결과)(?:一覧)?, 搜索, 検索, 검색
""")
READ_MORE = any_of(
    "more, full (?:story|article), mehr, leer más, leggi tutto, 阅读全文, 閱讀全文, もっと読む, 더 ?보기"
)
SEARCH_PATH = any_of("search(?:results?)?, suche, recherche, buscar?, ricerca, zoeken, szukaj, s, so, find, results")
SEARCH_PARAMETER = any_of("q, s, query, search(?:_?(?:term|query|word))?, keywords?, kw, wd, term")

_PAY = any_of("""
    subscribe, subscription, register, sign up, (?:log|sign) in, become a (?:paid )?(?:member|subscriber), upgrade
    create an? [a-z ]{0,9}account
""")
_STORY = any_of("article, story, post, content")
_THE_REST = any_of(f"the (?:rest|full|whole|entire|complete)(?! archive), this {_STORY}")
_ONLY_FOR = any_of("(?:only |exclusively )?(?:for|available (?:only )?to), reserved for, exclusive to")
# Says that the rest of this very article is withheld.
PAYWALL_TEXT = any_of(f"""
    {_PAY}[^.!?]{{0,40}} to (?:continue reading|keep reading(?! and get access)|continue[.!]|read on)
    {_PAY}[^.!?]{{0,40}} to (?:read|unlock|access|see|view|get) {_THE_REST}
    to (?:continue|keep) reading[^.!?]{{0,40}}{_PAY}, to read the (?:rest|full)[^.!?]{{0,40}}{_PAY}
    (?:continue|keep) reading (?:with|by subscribing), unlock (?:this|the full) (?:article|story|post)
    {_STORY} is {_ONLY_FOR} (?:[a-z]+ ){{0,2}}(?:subscribers|members)
    (?:subscribers?|members?)[ -]only (?:article|story|content)
    (?:reached|used) (?:your|all)[^.!?]{{0,30}} (?:limit|free (?:articles|stories))
    (?:jetzt|kostenlos|mit [^ ]{{1,20}}(?: plus)?) weiterlesen, weiterlesen mit
    um (?:diesen artikel )?weiter ?zu ?lesen, lesen sie weiter mit, (?:nur|exklusiv) für abonnent
    (?:artikel|beitrag) (?:jetzt )?freischalten, um den (?:ganzen|vollständigen) artikel, réservée? aux abonnés
    il vous reste [0-9,. ]{{1,7}}% (?:de cet article|à lire), abonnez-vous pour (?:lire|continuer), pour lire la suite
    (?:exclusivo|solo|sólo) para (?:suscriptores|assinantes), para (?:seguir|continuar) (?:leyendo|lendo)
    riservato agli abbonati, per continuare a leggere, alleen voor abonnees, (?:только|доступ[а-я]+) (?:для )?подписчик
    (?:有料)?会員限定(?:の)?(?:記事|です), この記事は有料, 有料会員になると
    続きを(?:読む|お読みいただく|ご覧いただく)には, 残り ?[0-9,]{{2,7}} ?文字
    (?:订阅|訂閱|付费|付費|登录|登入|开通会员)[后後]?(?:即可|可)?(?:继续|繼續)?(?:阅读|閱讀|查看|解锁)(?:全文|剩余|完整)
    (?:订阅|訂閱|付费)[后後](?:继续|繼續), (?:本文|此文)[为為是](?:付费|付費|会员), 剩余 ?[0-9]{{1,3}}% ?(?:的)?内容
    유료 ?(?:회원|구독자?) ?전용, 구독(?:하고|하시면) .{{0,12}}(?:계속|전문)
""")
PAYWALL_OFFER = any_of("subscri[bp], abonn, suscr, abbona, assin[ae], подпис, 订阅, 訂閱, 有料, 購読, 구독")
PAYWALL_NAME = any_of("pay-?wall, reg-?wall, (?:content|article|subscriber|premium)[_-]?(?:gate|barrier|lock)")

_LOADED = any_of("page, content, articles?, story, stories, posts?, news, app, data")
LOADING = any_of(f"""
    (?:{_LOADED} (?:is )?|now )?loading(?: (?:the |latest )*{_LOADED})?(?:[ ,.…]+please wait)?, please wait
    (?:(?:inhalt|seite|artikel) )?wird geladen, l[äa]dt?, laden?, bitte warten, chargement(?: en cours)?, cargando
    carregando, caricamento(?: in corso)?, laddar, ładowanie, загрузка
    (?:正在|页面|内容|数据)?(?:加[载載]|載入)中?(?:[ ,]*请稍[候后等])?, (?:記事を)?読み?込み?中(?:です)?
    読み込んでいます, ロード中, 로딩 ?중?, 불러오는 중(?:입니다)?
""")
ASKS_FOR_JAVASCRIPT = any_of("""
    (?:enabl|activ|aktiv|requir|need|turn on|without|abilit|attiv|benötig|nécessit).{0,40}javascript
    (?:включ|启用|啟用|开启|支持).{0,40}javascript
    javascript.{0,40}(?:enabled|disabled|required|turned o|aktiv|activ|erforderlich)
    javascript.{0,40}(?:有効|無効|必要|활성화|inschakel|включ)
""")
# A JavaScript notice or a placeholder for one of these features says nothing about the article.
SIDE_FEATURE = any_of(r"""
    comment, disqus, kommentar, video, player, audio, \bmaps?\b, \bads?\b, advert, banner, widget, weather, \bforms?\b
    related, sidebar, footer, header, menu, \bnav, share, social, search, modal, popup, cookie, consent, newsletter
    poll, e-?mail, clock, year, count, chat, recommend, 评论, コメント
""")
TRACKER = any_of(r"""
    analytics, gtag, googletag, datalayer, doubleclick, adsbygoogle, googlesyndication, fbevents, \bfbq\b, _gaq, \bga\b
    _paq, matomo, piwik, plausible, umami, fathom, goatcounter, hotjar, clarity\.ms, _hmt, hm\.baidu, cnzz, metrika
    statcounter, cloudflareinsights, chartbeat, quantserve, scorecardresearch, \bstats?\b, \btrack(?:er|ing)?\.js
    beacon, pixel
""")
APP_ROOT = any_of(
    "root, app, __next, __nuxt, ___gatsby, svelte, q-app, react-?(?:root|app), app-?root, application, mount"
)
CONTENT_NAME = any_of("""
    content, article, story, stories, post, body, text, main, entry, entries, news, list, feed, results, items, page
    view, outlet
""")

SECTION_FOLDER = any_of("""
    blogs?, news, latest, articles, posts, stories, archives?, forums?, forumdisplay, viewforum, topics, press, magazine
    nachrichten, aktuelles, actualites, noticias, notizie, nieuws, nyheter
""")
THREAD_IN_PATH = any_of(
    r"/(?:threads?|topic|discussion|questions?|comments|t)[/-], (?:show|view)(?:thread|topic), -t\d+\.html"
)
MANUAL_IN_URL = any_of("/(?:docs?|documentation|wiki|manual|reference|handbook|developers?|learn)[./]")
# On <body>, as the common content management systems write them.
INDEX_CLASSES = "home blog archive category tag author front path-frontpage page-taxonomy home-template tag-template"
ARTICLE_CLASSES = "single-post post-template article post node-type-article page-node-type-article"

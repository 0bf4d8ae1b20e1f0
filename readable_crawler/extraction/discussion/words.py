"""Words by which pages mark posts, speakers and dates. Data only; patterns are matched against lower-case text."""

from ..pagination.words import COMMENTS
from ..patterns import any_of

# The last word of a class name says what the element is: `comment-body` is a body, `comment-author` is not.
POST_NOUNS = """
    post message msg comment answer question reply response reaction postbit floor entry item mail email res kommentar
    commentaire comentario beitrag antwort cmt
"""
BODY_NOUNS = """
    content contents body text txt cooked bbwrapper prose markdown md postbody postcontent posttext postmessage
    postmsg messagetext commenttext commentbody usertext inhalt contenu contenido texte texto
"""

# These count anywhere in a class name or an id.
CLASS_WORDS = {
    "username": "username nickname nick fn displayname screenname authorname postauthor bigusername pseudo",
    "speaker": """
        author autor auteur user poster commenter commentator creator byline member name sender from who writer authi
        submitted
    """,
    "not_a_name": """
        title usertitle rank badge badges role group level count reputation rep stats location flair status label
        score points says avatar initial initials editor edited mention
    """,
    "signature": "signature signatures postsignature sig sign signatur firma",
    "card": "profile postprofile postleft userinfo userdetails usercard extras joined joindate registered",
    "details": "meta metadata header head footer foot info avatar subject date time timestamp permalink stats tags",
    "control": """
        actions action buttons controls toolbar tools vote votes voting like likes reactions share report menu pager
        pagination edited lastedit editreason modified pstatus notice
    """,
    "quote": "quote quoted blockquote quotebox citation onebox",
    "attachment": "attachment attachments attachbox pattl",
    "comment": """
        comment comments commentlist commentbox kommentar kommentare commentaire commentaires comentario comentarios
        commento commenti reactie reacties komentarz komentarze cmt pinglun disqus response responses
    """,
    "reply": "reply replies answer answers antwort antworten",
    "aside": "recent latest recentcomments popular related similar sidebar teaser modal popup",
    "thread": "thread topic forum discussion message messages postbit floor question bbs",
}

PROFILE_LINK = any_of(r"""
    /(?:u|users?|members?|profile?s?|people|authors?|perfil|mitglied(?:er)?|usuarios?|space)[/-](?!log|regi|sign)[^/?#]
    /[@~][^/?#]+/?$, (?:member|memberlist|profile|user|space)\.(?:php|aspx?), [?&;](?:uid|user_?id|u|user|showuser)=
    ^mailto:
""")

_AGO = any_of(r"""
    \bago\b, \bvor \w+ \w+, \bil y a\b, \bhace \w+ \w+, \bhá \w+ \w+, \w fa$, geleden, sedan$, temu$, назад, önce$
    [秒分钟鐘时時間间天日周週月年]前, [초분간일주월년] ?전, ^(?:yesterday|today|gestern|heute|hier|ayer|вчера|сегодня)\b
    ^[昨今前]天, ^\d{1,2} ?(?:[mhdwy]|mo|min|hr|yr)\.?$
""")
# Looser than the date reader, since a date that cannot be read still shows where a post begins.
DATE_OR_TIME = any_of(rf"""
    {_AGO}, \d:\d\d(?!\d), \d[-/.]\d\d?[-/.]\d\d?, \d ?[月월] ?\d, \d ?[年년] ?\d\d? ?[月월]
    \d\w{{0,2}}[ .,-]{{1,2}}(?:de )?[^\W\d]{{3,10}}[ .,-]{{1,2}}(?:de )?(?:19|20)\d\d
    [^\W\d]{{3}}\.? \d\d?\w{{0,2}},? '?(?:19|20)\d\d
""")
# Before a date that is not the post's.
OTHER_EVENT = any_of(r"""
    join, regist, member since, dabei seit, mitglied seit, inscri, iscritt, last (?:seen|visit|active|online), updated
    active\b, зарегистр, регистрац, 注册, 註冊, 最后登录, 登録, 가입
""")
EDIT_NOTE = any_of(r"""
    (?:last )?edit(?:ed\b|(?<=last edit)), (?:last )?modifi, (?:zuletzt )?(?:bearbeitet|geändert)
    dernière (?:édition|modification), última edición, последний раз редакт, 本帖最后由, 最終編集, 最后编辑
""")
# The whole text of a link that acts on a post.
CONTROL_LABEL = any_of("""
    reply, quote, edit, delete, report, like, share, permalink, parent, flag, log in to reply, click to expand
    antworten, zitieren, melden, répondre, citer, responder, citar, rispondi, beantwoorden, odpowiedz, ответить
    цитировать, 回复, 回覆, 引用, 举报, 返信, 返信する, 답글
""")
BEFORE_NAME = any_of(r"""
    (?:(?:post(?:ed)?|submitted|written|comment|reply|answered|asked|started|message) )?by
    (?:(?:beitrag|geschrieben|verfasst|kommentar|bewertung) )?von
    (?:(?:posté|publié|écrit|message|soumis) )?par
    (?:(?:publicado|enviado|escrito) )?por, from, author, autor, auteur, name, door, автор, от
    作者, 投稿者, 名前, 发件人
""")
AFTER_NAME = any_of(r"""
    says?, said, wrote, writes, replied, commented, asked, answered, posted, on, at, sagte?, schrieb, schreibt, am
    vom, meint, a (?:dit|écrit), dit, le, dice, dijo, escribió, el, disse, diz, em, ha (?:detto|scritto), il, schreef
    zegt, op, pisze, napisał(?:\(a\)|a)?, говорит, пишет, писал(?:\(а\)|а)?, 说道?, 說
    发表于, 發表於, 回复于, 于, より, さんのコメント, \(not verified\), mon, tue, wed, thu, fri, sat, sun
""")

_RESPONSES = any_of(
    f"{COMMENTS}, responses?, repl(?:y|ies), thoughts? on, r[eé]a[ck]tion(?:s|en)?, antworten, réponses?, respuestas?"
    ", rispost[ae], respostas?, обсуждение, отзыв, yorum, תגובות, التعليقات"
)
COMMENT_COUNT = r"(?i)[1-9]|\b(?:one|eine?|une?|una)\b"
COMMENTS_HEADING = any_of(rf"""
    ^\W*(?:\w+ ){{0,2}}{_RESPONSES}\w{{0,4}}\W*\d*\W*$, ^\W*(?:\d+|one|ein|eine|un|une|una) ?(?:\w+ )?{_RESPONSES}
    ^.{{0,8}}(?:评论|評論|留言|コメント|댓글).{{0,8}}$, ^\d+ ?[条條則件개]
""")

FORUM_TYPES = frozenset({"DiscussionForumPosting", "QAPage"})
FORUM_HOST = any_of(r"forums?\.|(?:^|\.)(?:foros?|bbs|boards?|community|discuss(?:ions?)?|answers|lists)\.")
THREAD_PATH = any_of(r"""
    [/-](?:threads?|topics?)/
    /(?:threads?|topics?|discussions?|questions?|thema|sujet|tema|bbs)(?:/|-\d), /[td]/(?:[^/]+/)?\d
    (?:show|view)(?:thread|topic)
    [/-](?:forums?|foros?|boards?)[/.], -t\d+\.html, [?&](?:topic|tid|thread)(?:_?id)?=\d, /comments[/?]
    /read\.(?:php|cgi)
""")
BLOG_PATH = any_of(r"/(?:blogs?|news|articles?)/, /(?:19|20)\d\d/\d\d/")

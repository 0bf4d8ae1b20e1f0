"""Words that clutter tends to use, in many languages. Data only.

Each group is one feature of the model, so a change here needs new training. A phrase is one word or two; in Chinese
and Japanese, two characters.
"""

PHRASES = {
    "onward": """
        read more, read also, also read, read next, see also, related, recommended, more from, more on, more stories,
        also like, more like, further reading, keep reading, you missed, icymi, check out, read this, be interested,
        most read, popular, trending, latest, up next, continue reading, learn more, view all, see all, previous,
        next post, next article, click here, more about, more news, must read, weiterlesen, lesen sie,
        auch interessant, mehr zum, zum thema, ähnliche, verwandte, interessieren, weitere artikel, mehr lesen,
        mehr dazu, auch lesen, lesetipp, meistgelesen, lire aussi, lire également, voir aussi, même sujet, la suite,
        lee también, lea también, leer más, te puede, relacionadas, relacionados, leia também, leia mais, veja também,
        leggi anche, correlati, lees ook, lees meer, läs mer, läs också, les også, læs også, czytaj, zobacz, читайте,
        по теме, baca juga, xem thêm, 관련기사, 관련 기사, 相关, 相關, 推荐, 推薦, 热门, 一篇, 延伸, 更多, 関連, 人気,
        おす
    """,
    "subscribe": """
        newsletter, newsletters, subscribe, subscription, subscriber, subscribers, sign up, signing up, inbox,
        unsubscribe, donate, donation, support us, patreon, our journalism, our app, abonnieren, abo, abonnement,
        spenden, unterstützen sie, abonnez, abonnés, inscrivez, suscríbete, suscriptores, assine, iscriviti, abbonati,
        nieuwsbrief, nyhetsbrev, подписывайтесь, подпишитесь, 구독, 订阅, 訂閱, 扫码, 维码, 众号, 長按, 长按,
        在看, 星标, 購読, 会員
    """,
    "share": """
        share, share this, follow us, tweet, facebook, twitter, pinterest, linkedin, whatsapp, instagram, telegram,
        reddit, print, copy link, teilen, drucken, folgen sie, partager, suivez, compartir, síguenos, compartilhe,
        condividi, delen, поделиться, 공유, 分享, 微博, 微信, 收藏, 点赞, 打印, シェ
    """,
    "legal": """
        copyright, rights reserved, privacy policy, terms of, cookies, cookie, disclaimer, affiliate, commission,
        trademark, trademarks, redistributed, republished, impressum, datenschutz, datenschutzerklärung, vorbehalten,
        droits réservés, derechos reservados, direitos reservados, riservata, 무단, 저작권자, 版权, 版權, 转载, 轉載,
        免责, 声明, 侵权, icp, 転載, 無断
    """,
    "credit": """
        by, author, written by, posted, published, updated, min read, minute read, reporting by, editing by,
        contributed to, additional reporting, originally published, first published, originally appeared,
        first appeared, source, filed under, tags, tagged, category, categories, autor, autorin, veröffentlicht,
        aktualisiert, quelle, schlagwörter, kategorie, lesezeit, uhr, publié, auteur, publicado, actualizado, fuente,
        источник, 기자, 编辑, 編輯, 责编, 来源, 來源, 作者, 发布, 发表, 标签, 投稿, 更新, タグ
    """,
    "contact": """
        reporter, correspondent, editor, writer, journalist, columnist, freelance, she covers, he covers, contact,
        reached at, follow her, follow him, her work, his work, the author, email, e mail, a tip, let us, tell us,
        redakteur, redakteurin, journalistin, korrespondent, kontakt, journaliste, periodista, jornalista, 联系, 邮箱
    """,
    "embed": """
        javascript, your browser, enable, consent, third party, external content, ad blocker, adblock, unavailable,
        loading, try again, externe inhalte, externen inhalt, externer inhalt, einverstanden, einwilligung,
        zustimmung, personenbezogene, drittanbieter, aktivieren, navigateur, navegador, 览器, 加载
    """,
    "picture": """
        photo, photograph, image, credit, getty, reuters, afp, shutterstock, unsplash, courtesy, caption, pictured,
        foto, bild, dpa, imago, video, watch, gallery, 图片, 摄影, 写真, 画像, 사진
    """,
    "advert": """
        advertisement, advertisements, advertising, sponsored, ad, ads, continues below, anzeige, werbung, publicité,
        publicidad, publicidade, pubblicità, advertentie, annons, annonse, reklama, реклама, 광고, 广告, 廣告, 広告
    """,
    "comment": """
        comment, comments, reply, replies, says, wrote, ago, log in, login, sign in, register, joined, posts, quote,
        kommentar, kommentare, antworten, anmelden, commentaire, commentaires, répondre, comentarios, responder,
        commenti, комментарии, 댓글, 评论, 回复, 留言, 登录, 注册, 楼主, 积分, コメ
    """,
    "shop": "cart, buy, shop, shipping, price, sale, sold out, reviews, checkout, warenkorb, kaufen, 购买",
    "we": "we, our, us, wir, unser, unsere, unseren, uns, nous, notre, nuestro, nuestra, 我们, 本站, 本网",
    "you": "you, your, ihre, du, dein, deine, vous, votre, tu",
}
PHRASE_GROUP = {name: row for row, name in enumerate(PHRASES)}

# Patterns for the last lines of a text. The model does not see these.
CLOSING_LINE = (
    r"(?i)(?:copyright )?© ?(?:copyright )?(?:19|20)\d\d|copyright (?:\(c\) )?(?:19|20)\d\d"
    r"|no comments(?: yet)?\.?$|was this (?:page |article )?helpful\?"
)
LINKED_CLOSING_LINE = r"(?i)\W{0,3}(?:back|return) to |(?:tags|tagged|categories|filed under):|edit this page"
# An appeal addresses the reader and names an action. A report that mentions such an action does neither.
APPEAL = (
    r"^(?!.*(?:[说說称稱][，：,:]|表示[，：,:]|[」』]と))(?:"
    r"(?=.*(?:[欢歡]迎|[请請]|[别別]忘|[记記]得|[长長]按|[点點][击擊个個亮一]|[扫掃][码碼描一]|喜[欢歡]|[觉覺]得|我[们們]|[吧哦！!]))"
    r".*(?:(?:[关關]注|[订訂][阅閱]|追[踪蹤])(?:我|本[号號站]|.{0,14}(?:[公视視][众眾频頻][号號]|微信|微博|[频頻]道|粉[丝絲][专專团團]))"
    r"|[欢歡]迎.{0,6}(?:[点點][赞讚]|[转轉][发發]|[订訂][阅閱]|留言|[关關]注(?![\w]))|(?:[扫掃][码碼一]|二[维維][码碼]|QR).{0,14}(?:[关關]注|[订訂][阅閱])"
    r"|[点點][个個亮一击擊].{0,4}(?:在看|[赞讚])|按[个個]?讚|星[标標]|一[键鍵]三[连連]|(?:[转轉][发發]|分享)[给給到].{0,5}(?:朋友|好友|更多))"
    r"|.*(?:フォロー(?!アップ)|シェア|(?:チャンネル|読者|メルマガ|友だち|友達)(?:登録|追加)|いいね|ブックマーク|ポチ|応援クリック|「スキ」)"
    r".{0,30}(?:お願い|ください|下さい|嬉し|うれし|励み|よろしく|幸いです|してね|しよう|お忘れなく)"
    r"|.*(?:구독|좋아요|공감|팔로우).{0,20}(?:부탁|눌러|주세요))"
)

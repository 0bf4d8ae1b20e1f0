"""The words that pages use for their pictures and the elements around them.

A word that ends in `*` stands for every word that begins so.
"""

# Words of a class or id, on a picture or around it.
CLASS_WORDS = {
    "advertisement": "ad ads adv advert* adsby* adslot adunit adbox adrotate sponsor* dfp werbung anzeige publicidad",
    "avatar": "avatar* gravatar userpic userinfo postprofile byline* author authors autor authorbox signature",
    "logo": "logo logos logowrap* logobox logoimg sitelogo favicon qrcode qr ewm erweima wxcode",
    "teaser": "related* recommend* similar popular trending mostread readnext recirc* outbrain taboola yarpp crp"
    " tuijian xiangguan upnext morestories crosslink* upsell*",
    "furniture": "newsletter* subscri* signup optin donat* paywall cookie* consent breadcrumb*"
    " navbar megamenu footer leaflet",
    "comment": "comment comments commentlist",  # unless its text is kept, as on a forum
    # These are also used for content, so a caption or the page's own choice of lead picture outweighs them.
    "doubtful": "promo promos promotion* cta sidebar follow menu nav"
    " navigation profile bio badge badges rating award awards modal decor* divider ornament*"
    " testimonial* partner partners license",
    # These often wrap the article's own pictures, so they count only against small ones and links to other pages.
    "suspect": "teaser* banner popup share sharing social sharedaddy shariff addthis addtoany sharebar",
    "icon": "icon icons ico spinner loader flagicon",
    "emoji": "emoji* emoticon* smiley* smilie* twemoji",
    "formula": "latex tex math equation formula eeimg",
    "gallery": "gallery galerie galeria slide slides slider slideshow carousel swiper slick splide flickity owl"
    " lightbox fotorama album bildergalerie fotostrecke",
    "clone": "clone cloned duplicate thumbs thumbnails",
    "lead": "hero lead featured cover aufmacher eyecatch",
    "placeholder": "placeholder lqip blur blurred preview fallback dark mobile",
    "caption": "caption captions figcaption* imagecaption imgcaption photocaption thumbcaption gallerytext cutline"
    " legend legende bildunterschrift bildtext didascalia onderschrift bijschrift epigrafe",
    "credit": "credit credits copyright photocredit imagecredit bildquelle bildnachweis",
    "control": "button btn toggle expand enlarge zoom magnify counter close",
}
TAGS = {
    "furniture": "nav footer dialog",
    "doubtful": "aside",
    "caption": "figcaption",
    "control": "button svg",
}
ROLES = {"furniture": "navigation contentinfo banner", "doubtful": "complementary dialog"}

# One word of each list together name a caption, as in `image-description`.
PICTURE_WORDS = "image img photo picture pic media figure bild foto"
DESCRIPTION_WORDS = "description desc descr cap txt note source"

# Attributes that a script copies into `src` or `srcset`, best first.
LAZY_SOURCES = """
    data-original data-actualsrc zoomfile file data-src data-lazy-src data-lazy data-lazyload data-echo data-cfsrc
    data-original-src nitro-lazy-src original
"""
# Any other attribute may hold the picture where `src` does not, unless its name has one of these.
NOT_SOURCES = """
    alt title class style onerror error fallback default placeholder thumb blur lqip low small link href pin-(?!media)
    share track caption desc meta credit usemap
"""

# File names of what is shown while the picture loads, and of pictures that are only there to take up room.
PLACEHOLDER_WORDS = "placeholder spacer lazyload lazy_load lazy-load lazy_placeholder preloader 1x1 transparent_pixel"
PLACEHOLDER_NAMES = """
    blank grey gray empty none pixel px trans transparent clear loading loader load lazy dummy spinner space t
    ajax-loader noimage no-image nopic
"""

# How the name of a blurred preview differs from that of its picture, as in `weir-tiny.jpg`.
PREVIEW_NAMES = "tiny blur blurred lqip lowres low preview placeholder"

# Words of a file's name, then names of its folders.
FILE_WORDS = {
    "logo": "logo logos favicon qrcode ewm erweima",
    "avatar": "avatar avatars gravatar",
    "icon": "icon icons ico sprite btn button bullet arrow pfeil",
    "doubtful": "banner badge cta divider separator signature newsletter subscribe donate headshot bg ads",
    "advertisement": "advert advertisement",
}
FOLDERS = {
    "avatar": "avatar avatars user_avatar profile_images",
    "advertisement": "ads adverts banners adserver",
    "icon": "icons icon",
    "emoji": "emoji emojis smilies smiley smileys emoticons twemoji",
    "doubtful": "themes theme plugins templates skin skins",
}
# Parts of the URL of a picture that a server draws from TeX.
FORMULA_URLS = "latex.php latex.codecogs. /equation?tex= /math/render/ mathtex.cgi mimetex.cgi cht=tx /_images/math/"
MAP_TILES = "/maps/vt? /mapfiles/ tile.openstreetmap."
TRACKERS = """
    doubleclick.net googlesyndication.com google-analytics.com googleadservices.com amazon-adsystem.com
    scorecardresearch.com quantserve.com vgwort.de ivwbox.de ioam.de facebook.com/tr pixel.wp.com mc.yandex.ru
    hm.baidu.com assoc-amazon. awin1.com paypalobjects.com feeds.feedburner.com
"""
ADVERTISEMENT_LABELS = "ad advertisement advertising sponsored anzeige werbung publicité publicidad 广告 廣告 広告 광고"
# Width x height of the standard advertisement slots.
BANNER_SIZES = "728x90 970x90 970x250 468x60 320x50 320x100 300x250 336x280 300x600 160x600 120x600 234x60 88x31"

# What differs between the URLs of one picture at several sizes.
SIZE_NAMES = "thumb thumbs thumbnail thumbnails small medium large full original scaled mobile desktop"
SIZE_PARAMETERS = "w h width height quality fit resize format fm auto dpr"
FILE_PARAMETERS = "q crop size ssl strip v ver zoom rect s"  # after a script's name, these may choose the picture

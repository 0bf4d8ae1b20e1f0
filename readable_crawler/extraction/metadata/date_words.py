"""The words of dates, in the languages that are read."""

# One month between commas; its forms between spaces. The first three and four letters are read as well.
MONTHS = {
    "en": "january, february, march, april, may, june, july, august, september, october, november, december",
    "de": "januar jänner, februar feber, märz maerz mrz, april, mai, juni, juli, august, september, oktober, "
    "november, dezember",
    "fr": "janvier, février fevrier, mars, avril, mai, juin, juillet, août aout, septembre, octobre, novembre, "
    "décembre decembre",
    "es": "enero, febrero, marzo, abril, mayo, junio, julio, agosto, septiembre setiembre, octubre, noviembre, "
    "diciembre",
    "it": "gennaio, febbraio, marzo, aprile, maggio, giugno, luglio, agosto, settembre, ottobre, novembre, dicembre",
    "pt": "janeiro, fevereiro, março, abril, maio, junho, julho, agosto, setembro, outubro, novembro, dezembro",
    "ca": "gener, febrer, març, abril, maig, juny, juliol, agost, setembre, octubre, novembre, desembre",
    "nl": "januari, februari, maart mrt, april, mei, juni, juli, augustus, september, oktober, november, december",
    "sv": "januari, februari, mars, april, maj, juni, juli, augusti, september, oktober, november, december",
    "da": "januar, februar, marts, april, maj, juni, juli, august, september, oktober, november, desember",
    "pl": "stycznia styczeń, lutego luty, marca marzec, kwietnia kwiecień, maja, czerwca czerwiec, lipca lipiec, "
    "sierpnia sierpień, września wrzesień, października październik, listopada listopad, grudnia grudzień",
    "cs": "ledna leden, února únor, března březen, dubna duben, května květen, června červen, července červenec, "
    "srpna srpen, září, října říjen, listopadu, prosince prosinec",
    "sk": "januára, februára, marca, apríla, mája, júna, júla, augusta, septembra, októbra, novembra, decembra",
    "hr": "siječnja, veljače, ožujka, travnja, svibnja, lipnja, srpnja, kolovoza, rujna, listopada, studenoga "
    "studenog, prosinca",
    "fi": "tammikuuta, helmikuuta, maaliskuuta, huhtikuuta, toukokuuta, kesäkuuta, heinäkuuta, elokuuta, syyskuuta, "
    "lokakuuta, marraskuuta, joulukuuta",
    "hu": "január, február, március, április, május, június, július, augusztus, szeptember, október, november, "
    "december",
    "ro": "ianuarie, februarie, martie, aprilie, mai, iunie, iulie, august, septembrie, octombrie, noiembrie, "
    "decembrie",
    "tr": "ocak, şubat, mart, nisan, mayıs, haziran, temmuz, ağustos, eylül, ekim, kasım, aralık",
    "ru": "января январь, февраля февраль, марта, апреля апрель, мая май, июня июнь, июля июль, августа август, "
    "сентября сентябрь, октября октябрь, ноября ноябрь, декабря декабрь",
    "uk": "січня, лютого, березня, квітня, травня, червня, липня, серпня, вересня, жовтня, листопада, грудня",
    "el": "ιανουαρίου, φεβρουαρίου, μαρτίου, απριλίου, μαΐου, ιουνίου, ιουλίου, αυγούστου, σεπτεμβρίου, οκτωβρίου, "
    "νοεμβρίου, δεκεμβρίου",
    "id": "januari, februari, maret, april, mei, juni, juli, agustus, september, oktober, november, desember",
    "ms": "januari, februari, mac, april, mei, jun, julai, ogos, september, oktober, november, disember",
    "is": "janúar, febrúar, mars, apríl, maí, júní, júlí, ágúst, september, október, nóvember, desember",
    "et": "jaanuar, veebruar, märts, aprill, mai, juuni, juuli, august, september, oktoober, november, detsember",
    "lt": "sausio, vasario, kovo, balandžio, gegužės, birželio, liepos, rugpjūčio, rugsėjo, "
    "spalio, lapkričio, gruodžio",
    "lv": "janvāris janvārī, februāris februārī, marts martā, aprīlis aprīlī, maijs maijā, jūnijs jūnijā, jūlijs "
    "jūlijā, augusts augustā, septembris septembrī, oktobris oktobrī, novembris novembrī, decembris decembrī",
    "sl": "januarja, februarja, marec, aprila, maja, junij junija, julij julija, avgust avgusta, septembra, oktobra, "
    "novembra, decembra",
    "bg": "януари, февруари, март, април, май, юни, юли, август, септември, октомври, ноември, декември",
    "sr": "јануар јануара, фебруар фебруара, марта, априла, мај маја, јун јуна, јул јула, августа, септембар "
    "септембра, октобар октобра, новембар новембра, децембар децембра",
    "ar": "يناير جانفي, فبراير فيفري, مارس, أبريل ابريل إبريل أفريل, مايو ماي, يونيو يونيه جوان, يوليو يوليه يوليوز "
    "جويلية, أغسطس اغسطس أوت غشت, سبتمبر شتنبر, أكتوبر اكتوبر, نوفمبر نونبر, ديسمبر دجنبر",
    "fa": "ژانویه, فوریه, مارس, آوریل, مه, ژوئن, ژوئیه, اوت, سپتامبر, اکتبر, نوامبر, دسامبر",
    "he": "ינואר בינואר, פברואר בפברואר, מרץ במרץ מרס במרס, אפריל באפריל, מאי במאי, יוני ביוני, יולי ביולי, "
    "אוגוסט באוגוסט, ספטמבר בספטמבר, אוקטובר באוקטובר, נובמבר בנובמבר, דצמבר בדצמבר",
    "hi": "जनवरी, फरवरी फ़रवरी, मार्च, अप्रैल, मई, जून, जुलाई, अगस्त, सितंबर सितम्बर, अक्टूबर अक्तूबर, नवंबर नवम्बर, दिसंबर दिसम्बर",
    "bn": "জানুয়ারি, ফেব্রুয়ারি, মার্চ, এপ্রিল, মে, জুন, জুলাই, আগস্ট, সেপ্টেম্বর, অক্টোবর, নভেম্বর, ডিসেম্বর",
    "th": "มกราคม, กุมภาพันธ์, มีนาคม, เมษายน, พฤษภาคม, มิถุนายน, กรกฎาคม, สิงหาคม, กันยายน, ตุลาคม, พฤศจิกายน, ธันวาคม",
}
# Names of months that are not one word, or that stand beside a second name: the Levant's, and Thai abbreviations.
MONTH_PHRASES = {
    phrase: english
    for months in (
        "كانون الثاني, شباط, آذار, نيسان, أيار, حزيران, تموز, آب, أيلول, تشرين الأول, تشرين الثاني, كانون الأول",
        "ม.ค., ก.พ., มี.ค., เม.ย., พ.ค., มิ.ย., ก.ค., ส.ค., ก.ย., ต.ค., พ.ย., ธ.ค.",
    )
    for phrase, english in zip(months.split(", "), MONTHS["en"].split(", "), strict=True)
}

# The year before each era's first.
ERAS = {"令和": 2018, "平成": 1988, "昭和": 1925, "大正": 1911, "明治": 1867, "民國": 1911, "民国": 1911}
ERA_INITIALS = {"R": "令和", "H": "平成"}

# Abbreviations with more than one meaning (CST, IST, BST) are left out.
ZONES = {
    "Z": "Z",
    **dict.fromkeys(("UTC", "GMT", "WET"), "+00:00"),
    **dict.fromkeys(("CET", "MEZ", "WEST"), "+01:00"),
    **dict.fromkeys(("CEST", "MESZ", "EET"), "+02:00"),
    **dict.fromkeys(("EEST", "MSK"), "+03:00"),
    **dict.fromkeys(("HKT", "SGT"), "+08:00"),
    **dict.fromkeys(("JST", "KST"), "+09:00"),
    **dict.fromkeys(("EST", "CDT"), "-05:00"),
    **dict.fromkeys(("MST", "PDT"), "-07:00"),
    "AEST": "+10:00",
    "AEDT": "+11:00",
    "EDT": "-04:00",
    "MDT": "-06:00",
    "PST": "-08:00",
}

MORNING = ("午前", "上午", "凌晨", "오전")
AFTERNOON = ("午後", "下午", "晚上", "오후")
BEFORE_TIME = "at|um|à|a las|às|alle(?: ore)?|ore|om|kl\\.?|klo|o|v|в|о|godz\\.|saat"

YEAR_FIRST_LANGUAGES = frozenset({"zh", "ja", "ko", "hu", "lt", "mn"})
MONTH_FIRST_REGIONS = frozenset({"us", "ph"})
MIXED_ORDER_REGIONS = frozenset({"ca"})
# Country domains that are sold worldwide, and so say nothing of a site's country.
GENERIC_COUNTRY_DOMAINS = frozenset({"ai", "cc", "co", "fm", "gg", "io", "ly", "me", "sh", "so", "to", "tv", "ws"})

# Patterns for the words beside a date.
PUBLISHED_LABEL = (
    r"publi[sceék]|pubblicat|posted|\bwritten|created|\bdated?\b|\bdatum|veröffentlich|erstellt|erschienen"
    r"|verfasst|geschrieben|gepostet|\bvom\b|mis en ligne|\bposté|\bfecha|geplaatst|udgivet|julkaistu|dodano|vydáno"
    r"|yayın|опубл|\bдата|发布|發布|發佈|发表|發表|时间|時間|日期|公開|投稿|掲載|配信|作成|입력|등록|작성|게시|승인|발행"
    r"|نشر|פורסם|פרסום|प्रकाशित|เผยแพร่|δημοσι|diterbitkan|objavljeno|közzét|публикув"
)
# Those of them that can mean nothing else, wherever they stand.
SURE_PUBLISHED_LABEL = (
    r"published|publication date|\bposted|veröffentlicht|publié|publicado|pubblicato|gepubliceerd|опубликовано"
    r"|发布(?:时间|日期|于)|發[布佈](?:時間|日期)|发表于|公開日|投稿日|掲載日|기사입력|입력|등록일|작성일|نشر|פורסם"
)
PRESS_RELEASE = r"(?:(?:press|news|media) release|(?:presse|medien)\w+|communiqué(?: de presse)?)(?: vom| of| du|:)? "
ABOUT_THIS_POST = (
    r"posted|published|by|von|par|por|this (?:entry|post|article|story)|dieser (?:beitrag|eintrag|artikel)"
)
MODIFIED_LABEL = (
    r"updat|modifi|edited|revised|reviewed|aktuali[sz]|geändert|änderung|bearbeitet|\bstand\b|mise? à jour|\bmàj"
    r"|actuali[sz]|atualiz|aggiorna|bijgewerkt|gewijzigd|uppdater|opdater|oppdater|päivitetty|güncelle|обновл|оновл"
    r"|更新|修改|修订|最后编辑|수정|업데이트|تحديث|עודכן|עדכון|अपडेट|cập nhật|ενημέρωση|frissít|diperbarui"
)
# Labels in a box of facts about a film, a game or a book, whose date is not the article's.
FACT_LABEL = (
    r"(?:director|directed by|developer|genres?|platforms?|isbn|run(?:ning )?time|starring|cast|studio|pages|price"
    r"|regie|entwickler|plattform|verlag|darsteller|laufzeit|seiten|preis"
    r"|réalisat\w+|développeur|plateformes?|éditeur|durée"
    r"|dirección|desarrollador|género|plataformas?|reparto|duración|regia|genere|editore|жанр|режиссёр"
    r"|監督|出演|上映時間|ジャンル|価格|导演|主演|开发商|出版社|片长|감독|장르)\s?(?:[:：\t]|$)"
)
OTHER_DATE_LABEL = (
    r"\btoday\b|\bheute\b|aujourd|\bhoy\b|\boggi\b|сегодня|今天|今日|本日|当前|現在|现在|오늘|©|copyright|\bborn\b"
    r"|geboren|deadline|expires|\buntil\b|\bbis\b|\bsince\b|\bseit\b|joined|registered|retrieved|accessed|abgerufen"
    r"|\bevent\b|\bwhen:|\btermin\b|\bwann:|注册|截止|活动时间|開催|締切|撮影"
    # The release of the book, film or product under review.
    r"|(?<!press )(?<!news )(?<!media )\b(?:release|launch|air)(?: date|:)|\breleased\b|\bpremi[eè]r[ae]\b|in cinemas"
    r"|on sale|erscheinungstermin|kinostart|verkaufsstart|erscheint|\bsortie|estreno|lanzamiento|\buscita|lançamento"
    r"|releasedatum|дата (?:выхода|релиза)|発売|上映|发售|发行|上市|출시|개봉"
)

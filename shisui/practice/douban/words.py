"""The parts that invented titles, people and quotes are made of, each with its Latin spelling."""


def _pairs(text: str) -> list[tuple[str, str]]:
    return [(chinese, latin) for chinese, _, latin in (pair.partition("=") for pair in text.split())]


SETTINGS = _pairs("""
    雾港=Fogport 北岸=Northshore 盐湖=Saltlake 深秋=Autumn 黎明=Daybreak 午夜=Midnight 荒原=Wasteland 雨季=Monsoon
    孤岛=Island 雪线=Snowline 旧城=Oldtown 河湾=Riverbend 月背=Farside 麦田=Wheatfield 边境=Border 峡谷=Canyon
    晚潮=Tidewater 松林=Pinewood 沙丘镇=Dunetown 初夏=Midsummer 极夜=Polar 云端=Skyline 南站=Southgate 冰川=Glacier
    小巷=Alley 远山=Highland 黄昏=Twilight 海角=Headland 石桥=Stonebridge 星尘=Stardust 长街=Longstreet 冬至=Solstice
""")
SUBJECTS = _pairs("""
    邮差=Postman 灯塔=Lighthouse 来信=Letter 钟表匠=Clockmaker 列车=Train 合唱团=Choir 证人=Witness 风筝=Kite
    旅馆=Hotel 摆渡人=Ferryman 地图=Map 画师=Painter 回声=Echo 棋局=Gambit 花园=Garden 电台=Radio
    裁缝=Tailor 约定=Promise 渔火=Lantern 侦探=Detective 舞会=Dance 书店=Bookshop 候鸟=Swallow 晚餐=Supper
    守夜人=Watchman 琴声=Melody 照相馆=Studio 骑手=Rider 谜语=Riddle 马戏团=Circus 医生=Doctor 日记=Diary
""")
TITLE_FORMS = [
    ("{}{}", "The {} {}"),
    ("{}的{}", "A {} {}"),
    ("{}与{}", "{} & {}"),
    ("再见，{}{}", "Farewell, {} {}"),
    ("{}最后的{}", "Last {}/{}"),
]

_CHINESE = (
    _pairs("沈=Shen 顾=Gu 陆=Lu 程=Cheng 苏=Su 叶=Ye 韩=Han 乔=Qiao 孟=Meng 温=Wen 岑=Cen 阮=Ruan"),
    _pairs("望舒=Wangshu 砚秋=Yanqiu 知远=Zhiyuan 南星=Nanxing 屿=Yu 听澜=Tinglan 牧川=Muchuan 禾=He 青崖=Qingya"),
    "{family}{given}",
)
_JAPANESE = (
    _pairs("雾岛=Kirishima 水濑=Minase 秋庭=Akiba 月冈=Tsukioka 森川=Morikawa 白河=Shirakawa 风间=Kazama"),
    _pairs("朔=Saku 千寻=Chihiro 凉介=Ryosuke 澪=Mio 冬马=Toma 叶月=Hazuki 苍太=Sota"),
    "{family}{given}",
)
_KOREAN = (
    _pairs("南=Nam 都=Do 表=Pyo 车=Cha 池=Ji 罗=Na"),
    _pairs("海俊=Hae-jun 瑞林=Seo-rim 泰温=Tae-on 恩率=Eun-sol 道谦=Do-gyeom"),
    "{family}{given}",
)
_OTHER = (
    _pairs("""
        阿什格罗夫=Ashgrove 贝尔维克=Belwick 科尔达=Corda 德拉维恩=Delavigne 费尔霍姆=Fairholm 格兰维尔=Granvill
        哈洛兰=Halloran 林德维尔=Lindvel 莫雷利=Morelli 诺伍德=Norwood 罗森塔尔=Rosental 索恩比=Thornby
    """),
    _pairs("""
        埃德温=Edwin 克拉拉=Clara 马蒂亚斯=Matthias 诺拉=Nora 奥斯卡=Oskar 艾琳=Irene 卢西恩=Lucien 黛西=Daisy
        西蒙=Simon 维拉=Vera 托拜厄斯=Tobias 海伦娜=Helena
    """),
    "{given}·{family}",
)
_NAME_PARTS = {"中国大陆": _CHINESE, "中国香港": _CHINESE, "中国台湾": _CHINESE, "日本": _JAPANESE, "韩国": _KOREAN}

QUOTE_STARTS = ["走得再远", "灯灭之后", "多年以后", "沉默久了", "故事讲完", "风停的时候", "哪怕只剩一天"]
QUOTE_ENDS = ["总有人在等你。", "才看清来时的路。", "我们仍是少年。", "日子还要认真过。", "答案已不重要。"]

ASPECTS = ["配乐", "摄影", "结尾", "剧本", "主角的表演", "前半段", "对白", "节奏", "美术", "最后十分钟"]
PRAISE = ["太动人了。", "值得再看一遍。", "细腻又克制，很喜欢。", "出乎意料地好！", "让人久久不能平静。"]
RESERVATIONS = ["有些拖沓。", "中规中矩吧。", "让人失望。", "用力过猛，看得很累。", "差了一口气。"]


def people_of(country: str) -> list[tuple[str, str]]:
    """Every name that suits a country."""
    families, givens, form = _NAME_PARTS.get(country, _OTHER)
    return [
        (form.format(family=family, given=given), f"{latin_given} {latin_family}")
        for family, latin_family in families
        for given, latin_given in givens
    ]

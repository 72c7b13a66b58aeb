"""Cities by Chinese name and by the code in their Lianjia and Beike addresses."""

from scrapers.errors import InputError

# fmt: off
NAMES = {
    "bj": "北京", "sh": "上海", "gz": "广州", "sz": "深圳", "tj": "天津", "cq": "重庆",
    "hz": "杭州", "nj": "南京", "wh": "武汉", "cd": "成都", "xa": "西安", "su": "苏州",
    "cs": "长沙", "zz": "郑州", "hf": "合肥", "jn": "济南", "qd": "青岛", "yt": "烟台",
    "sy": "沈阳", "dl": "大连", "cc": "长春", "hrb": "哈尔滨", "sjz": "石家庄", "ty": "太原",
    "lf": "廊坊", "ts": "唐山", "hhht": "呼和浩特", "wx": "无锡", "xz": "徐州", "nt": "南通",
    "nb": "宁波", "wz": "温州", "jx": "嘉兴", "sx": "绍兴", "fz": "福州", "xm": "厦门",
    "nc": "南昌", "fs": "佛山", "dg": "东莞", "zh": "珠海", "zs": "中山", "hui": "惠州",
    "nn": "南宁", "hk": "海口", "km": "昆明", "gy": "贵阳", "lz": "兰州", "wlmq": "乌鲁木齐",
    "xining": "西宁", "yinchuan": "银川", "qhd": "秦皇岛", "baotou": "包头", "dd": "丹东", "jinzhou": "锦州",
    "jl": "吉林", "mdj": "牡丹江", "yz": "扬州", "jh": "金华", "bengbu": "蚌埠", "aq": "安庆",
    "quanzhou": "泉州", "jiujiang": "九江", "ganzhou": "赣州", "jining": "济宁", "luoyang": "洛阳", "pds": "平顶山",
    "yichang": "宜昌", "xy": "襄阳", "yy": "岳阳", "changde": "常德", "zhanjiang": "湛江", "shaoguan": "韶关",
    "gl": "桂林", "bh": "北海", "san": "三亚", "luzhou": "泸州", "nanchong": "南充", "zunyi": "遵义", "dali": "大理",
}
# The cities of the official price index, in the order of its tables.
SEVENTY = (
    "北京", "天津", "石家庄", "太原", "呼和浩特", "沈阳", "大连", "长春", "哈尔滨", "上海", "南京", "杭州",
    "宁波", "合肥", "福州", "厦门", "南昌", "济南", "青岛", "郑州", "武汉", "长沙", "广州", "深圳",
    "南宁", "海口", "重庆", "成都", "贵阳", "昆明", "西安", "兰州", "西宁", "银川", "乌鲁木齐",
    "唐山", "秦皇岛", "包头", "丹东", "锦州", "吉林", "牡丹江", "无锡", "扬州", "徐州", "温州", "金华",
    "蚌埠", "安庆", "泉州", "九江", "赣州", "烟台", "济宁", "洛阳", "平顶山", "宜昌", "襄阳", "岳阳",
    "常德", "惠州", "湛江", "韶关", "桂林", "北海", "三亚", "泸州", "南充", "遵义", "大理",
)
# fmt: on
_CODES = {name: code for code, name in NAMES.items()}


def city_code(city: str) -> str:
    """hz, from hz, 杭州 or 杭州市."""
    word = city.strip().lower().removesuffix("市")
    code = _CODES.get(word, word)
    if code not in NAMES:
        known = ", ".join(f"{code} {name}" for code, name in NAMES.items())
        raise InputError(f"Unknown city {city!r}. Give one of these codes or names: {known}.")
    return code


def city_name(city: str) -> str:
    """杭州, from hz, 杭州 or 杭州市."""
    return NAMES[city_code(city)]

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
}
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

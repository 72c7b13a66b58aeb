"""Homes for sale and for rent on Lianjia, Beike and Anjuke, and the official price index."""

from dataclasses import replace

import pandas as pd

from analysis.cleaning import columns, times
from analysis.cleaning.columns import YEAR
from analysis.kinds import housing_rules as rules
from analysis.kinds import places
from analysis.kinds.housing_rules import AREA, RENT, TOTAL, UNIT
from analysis.kinds.kind import DAY, PRACTICE, Field, Kind, url
from scrapers.values import housing as facts
from scrapers.values.cities import NAMES
from scrapers.values.numbers import DIGITS

_NOT_IN_A_NUMBER = r"(?:^|[^-~0-9.,*])"
_WORDED = r"\p{Han}|^[a-z]+$"
_SOMEWHERE = (
    "区域 地区 地域 位置 地址 所在地址 所在区域 地段 area region position location address place addr quyu weizhi"
)
_NOT_A_NAME = "id|编号|链接|价|介绍|时间|年|类型|总数|面积|url|link|price|size"
_NOT_ITS_PRICE = "小区|社区|首付|月供|税|物业|community|xiaoqu|tax|fee|down"
_SPELLINGS = (
    (
        rf"{YEAR}[-./年][0-9]{{1,2}}(?:[-./月][0-9]{{1,2}}日?|月)",
        "|日期|",
    ),  # the year of a sale is not that of the house
    (rf"(?:[0-9]{{1,2}}[-./][0-9]{{1,2}}[-./]|[A-Z][a-z]{{2,8}}[- ](?:[0-9]{{1,2}}[,| ]+)?){YEAR}", "|日期|"),
    (r"套内(?:面积)?[|: ]*[0-9.]+ ?(?:平|㎡|m)", "|套内|"),
    *((f"{word}([室房厅])", rf"{digit}\1") for digit, word in enumerate(["[零〇]", "一", "[两二]", *"三四五六七八九"])),
    (r"([0-9]) ([室厅卫层年])", r"\1\2"),
    (r"([室厅共]) ([0-9]+[厅卫层])", r"\1\2"),
    (r"([0-9])(?:房|居室?)([0-9]厅|[|/ ]|$)", r"\1室\2"),
    (r"([0-9]) ?(?:[mM]2|M²)", r"\1㎡"),
    (r"(^|[|/ ])([0-9]+),([0-9]{1,2}) ?(平|㎡)", r"\1\2.\3\4"),
    (r"([低中高])层", r"\1楼层"),
    (r"([东南西北])向", r"\1"),
    (r"([精简])装修", r"\1装"),
    (r":", "|"),
)


def _facing(values: pd.Series) -> pd.Series:
    """南北 and 南/北 are 南 北."""
    written = columns.text(values)
    spaced = written.str.replace(f"[ /]*({facts.DIRECTION})", r" \1", regex=True).str.strip()
    return written.mask(written.str.fullmatch("[东南西北 /]+"), spaced)


def _parking(values: pd.Series) -> pd.Series:
    return columns.truth(values).mask(columns.text(values) == "车位", True)


_HOME = {
    "listing_id": Field(
        columns.identifier,
        "房源编号 链家编号 房源id 房屋编号 house_id house_code hhid hid 编号 id",
        never="小区|社区|community|xiaoqu|经纪",
        needs="[0-9]{9}",
        part=r"(?:ershoufang|zufang|chengjiao)/(?P<listing_id>[A-Z]*[0-9]{9,})\.html",
        within=("url",),
    ),
    "city": Field(columns.text, "城市 chengshi", form=f"(?:{'|'.join(NAMES.values())})市?"),
    "title": Field(columns.prose, "标题 房源标题 房源名称 房屋标题 biaoti 名称 name", never="小区|url|link|href|链接"),
    "district": Field(
        columns.text,
        "行政区 区县 城区 所属区县 所在区 市区 区 xingzhengqu qu county 区域 地域 region quyu",
        never=f"{_NOT_A_NAME}|小区|社区",
        form=places.DISTRICT,
        needs=_WORDED,
    ),
    "area_name": Field(
        columns.text,
        f"商圈 板块 片区 街道 bizcircle business_area shangquan street block {_SOMEWHERE}",
        never=f"{_NOT_A_NAME}|小区",
        needs=_WORDED,
    ),
    "community": Field(
        columns.text,
        "小区 小区名称 小区名 楼盘 楼盘名称 社区 xiaoqu community_name resblock estate loupan village house_name "
        "house name 名称",
        never=_NOT_A_NAME,
        form=places.COMMUNITY,
        needs=r"\p{Han}|[A-Za-z]",
    ),
    "rooms": Field(
        columns.integer,
        "户型 房屋户型 房型 室 卧室 卧室数 室数 房间数 居室 layout huxing house_type room bedrooms bedroom shi",
        part=facts.ROOMS,
        within=("title",),
    ),
    "halls": Field(columns.integer, "厅 客厅 厅数 客厅数 hall living_rooms ting", part=facts.HALLS, within=("title",)),
    AREA: Field(
        columns.number,
        "建筑面积 面积 房屋面积 总面积 平米 平方米 大小 area size house_size square mianji acreage sqm space",
        never="套内|使用|公摊|占地|价|inner|inside|price",
        usual=(10, 500),
        part=facts.AREA,
        within=("title",),
    ),
    "facing": Field(_facing, "朝向 房屋朝向 方向 orientation direction toward towards chaoxiang", part=facts.FACING),
    "decoration": Field(
        columns.text,
        "装修 装修情况 装修程度 fitment renovation decorate zhuangxiu",
        never="描述",
        part=facts.DECORATION,
    ),
    "floor_level": Field(
        columns.text,
        "楼层 所在楼层 floor level louceng",
        never="总|total|别墅|villa",
        needs="[低中高底顶地]",
        part=facts.FLOOR_LEVEL,
    ),
    "total_floors": Field(
        columns.integer, "总楼层 总层数 楼层数 楼高 total_floor floors", never="小区", part=facts.TOTAL_FLOORS
    ),
    "year_built": Field(
        columns.year,
        "建筑年代 建成年代 建造年代 建成年份 建造年份 建成时间 建造时间 建筑时间 建房时间 年代 年份 build_year "
        "build_time built built_year construction_time year niandai nianfen",
        never="成交|挂牌|交易|发布|年限|产权|sign|deal|sold|sale|list|pub",
        form=f"{YEAR}(?:年建?)?",
        part=facts.YEAR_BUILT,
    ),
    "building_type": Field(columns.text, "建筑类型 楼型 楼房类型", never="小区", part=facts.BUILDING_TYPE),
    "villa_type": Field(columns.text, "别墅类型", part=facts.VILLA_TYPE),
    "has_lift": Field(columns.truth, "电梯 配备电梯 有无电梯 elevator lift dianti", part=facts.LIFT),
    "followers": Field(
        columns.integer,
        "关注人数 关注 关注度 关注数 follow follower follow_info attention guanzhu",
        part=facts.FOLLOWERS.replace("(", "(?P<followers>", 1),
    ),
    "tags": Field(
        columns.words,
        "标签 房源标签 tag label biaoqian",
        never="tax|税|年限",
        form="(?:近地铁|VR[房看]|随时看房|房本满).*",
    ),
    "url": url(r".*(?:lianjia|ke|anjuke)\.com/.*[0-9]{9}.*"),
    "day": DAY,
    "practice": PRACTICE,
}

SALE = Kind(
    name="housing_sale",
    case="housing",
    fields=_HOME
    | {
        "is_parking": Field(_parking, part=facts.PARKING),
        TOTAL: Field(
            columns.wan,
            "总价 总价格 成交价 成交总价 售价 房屋总价 total_price total zongjia deal_price sum_price all_price "
            "价格 房价 price jiage money 挂牌价",
            never=f"{_NOT_ITS_PRICE}|单|均|平|unit|avg|per|floor",
            never_in="[/每](?:平|m|月)",
            needs=r"^[^/]*(?:/套.*)?$",
            usual=(5, 2500),
            part=rf"{_NOT_IN_A_NUMBER}(?P<{TOTAL}>{DIGITS} ?[万亿])元?(?:[^/元人]|/套|$)",
        ),
        UNIT: Field(
            columns.number,
            "单价 单位价格 每平米价格 每平方米价格 平米价 unit_price danjia per_price price_per_sqm unit 均价 "
            "avg_price average_price junjia 价格 房价 price jiage",
            never=f"{_NOT_ITS_PRICE}|总|total",
            usual=(2500, 200_000),
            part=rf"{_NOT_IN_A_NUMBER}(?P<{UNIT}>{DIGITS} ?[万元])元? ?[/每](?:平|㎡|m)",
        ),
    },
    signs=frozenset({"listing_id", "rooms", "community", TOTAL, UNIT, AREA}),
    marks="lianjia|anjuke|ershoufang|二手房|户型|[0-9]室[0-9]厅",
    identity="listing_id",
    history=("day",),
    spellings=_SPELLINGS,
    filler="方?米|方|[²2]|建造?|建成|共|朝向?|单价|总价|楼层|面积|建面|建筑面积|户型|小区(?:名称)?|区域|位置|地址",
    conversions={TOTAL: rules.total_in_yuan, UNIT: rules.unit_price_in_wan},
    flags={"is_parking": rules.parking, "is_contradictory": rules.contradictory, "is_outlier": rules.outlier},
)
RENTALS = replace(
    SALE,
    name="housing_rent",
    fields=_HOME
    | {
        "rent_type": Field(
            columns.text,
            "租赁方式 出租方式 租房类型",
            part="(?:^|[|/ ])(?P<rent_type>整租|合租|独栋)",
            within=("title",),
        ),
        RENT: Field(
            columns.number,
            "租金 月租 月租金 房租 rent rental zujin 价格 price jiage",
            never="单|平|unit",
            usual=(200, 50_000),
            part=rf"{_NOT_IN_A_NUMBER}(?P<{RENT}>{DIGITS}) ?元/月",
        ),
    },
    signs=frozenset({"listing_id", "rooms", RENT, AREA}),
    marks=r"zufang|整租|合租|元/月|租金|月租|房租|\brent(?:al|_|\b)",
    needs_marks=True,
    conversions={},
    flags={"is_contradictory": rules.impossible_rental, "is_outlier": rules.rental_outlier},
)
_INDICES = {
    "new_mom": Field(columns.number, "新房环比 新建商品住宅环比 新建商品住宅价格指数环比"),
    "new_yoy": Field(columns.number, "新房同比 新建商品住宅同比 新建商品住宅价格指数同比"),
    "resale_mom": Field(columns.number, "二手房环比 二手住宅环比 二手住宅价格指数环比"),
    "resale_yoy": Field(columns.number, "二手房同比 二手住宅同比 二手住宅价格指数同比"),
}
INDEX = Kind(
    name="housing_index",
    case="housing",
    fields={
        "city": _HOME["city"],
        "month": Field(times.month, "月份 日期 时间 date"),
        **_INDICES,
        "practice": PRACTICE,
    },
    signs=frozenset(_INDICES),
    marks="_mom|_yoy|[环同]比",
    needs_marks=True,
    identity="city",
    history=("month",),
    flags={"is_contradictory": rules.impossible_index},
)
KINDS = (SALE, RENTALS, INDEX)

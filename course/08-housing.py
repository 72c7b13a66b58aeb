# %% [markdown]
# # 第 8 课　案例：房价数据
#
# **学完这一课，你能够：**
#
# - 从夹着广告的列表页里取出房源，并读取自己保存的网页；
# - 清洗之后再比较各地段的价格，用回归描述面积与总价的关系；
# - 把环比指数连成走势，分清挂牌价和价格指数。
#
# 练习网站仿照了链家和国家统计局的网页。地名是真的，房源、价格和指数**全部是虚构的**，不能用来判断真实的楼市。

# %%
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import requests
from bs4 import BeautifulSoup

import shisui
from shisui import toolbox
from shisui.course import check, setup

site = setup()

# %% [markdown]
# ## 1. 读一页房源
#
# 列表里夹着广告，选择器要把它们排除。每张卡片又把好几项信息挤在一格里，项数还不一定相同，所以不能按位置去取。

# %%
response = requests.get(site.url("hz.lianjia.com", "/ershoufang/"), timeout=10)
response.raise_for_status()
soup = BeautifulSoup(response.text, "lxml")
cards = soup.select(".sellListContent > li:has(.totalPrice)")
print(f"列表有 {len(soup.select('.sellListContent > li'))} 项，其中房源 {len(cards)} 项")

selectors = {"小区": ".positionInfo a", "信息": ".houseInfo", "总价": ".totalPrice"}
page = pd.DataFrame({name: card.select_one(css).text.strip() for name, css in selectors.items()} for card in cards)
page.assign(面积=page["信息"].str.extract(r"([\d.]+)平米")[0].astype(float)).head()

# %% [markdown]
# 据报道，真实的链家和贝壳在 robots.txt 里禁止爬取，翻页还要登录或验证。遇到拒绝就该停下，不要设法绕过。
# 可以在自己的浏览器里把看到的网页存进一个文件夹（Ctrl+S），再让 Shisui 离线读取。用刚才那一页演示：

# %%
Path("saved").mkdir(exist_ok=True)
Path("saved/page-1.html").write_text(response.text, encoding="utf-8")
saved = shisui.scrape("housing.sale", saved="saved", city="杭州")
saved[["community", "rooms", "area_m2", "floor_level", "year_built", "total_price_wan"]].head()

# %% [markdown]
# ## 2. 采集全城，再清洗
#
# 练习网站允许爬取，可以直接翻完所有页。车位不是住宅，前后矛盾的行必有错，统计前都要排除。
# 极端的离群值这里也先放在一边。排除了什么、各有多少，要写在结论旁边。

# %%
listings = shisui.scrape("housing.sale", city="杭州", practice=True)
table = shisui.clean(listings).table
flags = table[["is_parking", "is_contradictory", "is_outlier"]]
homes = table[~flags.any(axis="columns")]
print(f"{len(table)} 行里留下 {len(homes)} 行。各种标记（可以重叠）：", flags.sum().to_dict())
pd.DataFrame({"排除前": table["area_m2"].describe(), "排除后": homes["area_m2"].describe()}).round(1)

# %% [markdown]
# 比较上表里面积的均值、标准差和中位数（50%）：哪个受少数坏数据的影响最大，哪个最小？
#
# ## 3. 地段与面积
#
# 比较地段要用单价，否则房子大的地方就显得贵。箱线图的中线是中位数，箱子装着中间一半的房源。

# %%
prices = homes["unit_price_yuan_m2"].div(10_000).groupby(homes["area_name"])
order = prices.median().sort_values().index
area, total = homes["area_m2"].astype(float), homes["total_price_wan"].astype(float)
slope, intercept = np.polyfit(area, total, 1)

figure, (left, right) = plt.subplots(1, 2, figsize=(11, 4.2), layout="constrained")
left.boxplot([prices.get_group(name) for name in order], tick_labels=order, orientation="horizontal")
left.set(title="各商圈的挂牌单价", xlabel="万元/平方米")
dots = right.scatter(area, total, c=prices.transform("median"), s=12)
right.plot(area.sort_values(), intercept + slope * area.sort_values(), color="crimson")
right.set(title="面积与总价", xlabel="面积（平方米）", ylabel="总价（万元）")
figure.colorbar(dots, label="所在商圈的单价中位数（万元/平方米）")
plt.show()
print(f"总价 ≈ {slope:.2f} × 面积 {intercept:+.1f}")

# %% [markdown]
# `shisui.clean` 是拿全城作比较的。一个价格在全城不算离谱，在自己的商圈里却可能很反常：左图里有没有这样的点？
#
# 右图的红线是最小二乘回归。工具箱还会给出 R²，即面积解释了总价方差的几成。
# 看看点的颜色：剩下的部分可能与什么有关？

# %%
toolbox.regression(homes, "total_price_wan", on="area_m2").round(2)

# %% [markdown]
# ## 4. 价格在涨还是在跌
#
# 挂牌价是卖方的要价，不是成交价；每个月挂出的房子也不同，均价变了未必是房价变了。看涨跌要用**价格指数**。
# 70 城指数的环比以上月为 100，99.5 就是比上月跌 0.5%。把各月的比值**连乘**起来，才是累计的走势。

# %%
index = shisui.scrape("housing.index", practice=True)
monthly = index.pivot(index="month", columns="city", values="resale_mom")[["北京", "上海", "杭州", "成都"]]
level = (monthly / 100).cumprod() * 100

ax = level.plot(figsize=(8, 3.5), title="二手住宅价格的累计走势（虚构数据）", xlabel="", ylabel="起始月的上月 = 100")
ax.axhline(100, color="grey", linewidth=0.8)
ax.legend(title="")
plt.show()

# %% [markdown]
# ## 5. 一行生成报告
#
# 把未经筛选的表交给 `shisui.report`，它会自己清洗。对照一下：它的图和你画的说法一致吗？

# %%
shisui.report(listings, out="report", lang="zh")

# %% [markdown]
# ## 练习
#
# ### 练习 1　拆开一格
#
# 写一个函数 `facts(info)`，从第 1 节“信息”那样的文字里取出 `(居室数, 总层数, 建成年份)` 三个整数，没有的项用 `None`。


# %% tags=["exercise"]
def facts(info):
    return None


# %% tags=["solution"]
import re


def facts(info):
    matches = (re.search(pattern, info) for pattern in (r"(\d+)室", r"(\d+)层", r"(\d{4})年"))
    return tuple(int(match[1]) if match else None for match in matches)


# %% tags=["check"]
cases = {
    "3室2厅 | 106.9平米 | 西南 | 简装 | 中楼层(共18层) | 2006年 | 塔楼": (3, 18, 2006),
    "1室1厅 | 43平米 | 南 北 | 精装 | 6层 | 板楼": (1, 6, None),
    "车位 | 12.5平米 | 北 | 2015年 | 暂无数据": (None, None, 2015),
}
check(
    lambda: all(facts(info) == wanted for info, wanted in cases.items()),
    "每一项各用一个正则表达式，靠“室”“层”“年”来认。楼层有两种写法。",
)

# %% [markdown]
# ### 练习 2　租金回报率
#
# 写一个函数 `rental_yield(sale, rent)`，返回各商圈（`area_name`）的年租金回报率：每平方米年租金的中位数，
# 除以 `unit_price_yuan_m2` 的中位数。只用 `rent_type` 为“整租”的出租房源，只保留两张表里都有的商圈。
# 写好后在 `homes` 和下面的 `rentals` 上试试。

# %%
rentals = shisui.scrape("housing.rent", city="杭州", practice=True)
rentals[["area_name", "rent_type", "area_m2", "rent_yuan_month"]].head(3)


# %% tags=["exercise"]
def rental_yield(sale, rent):
    return None


# %% tags=["solution"]
def rental_yield(sale, rent):
    whole = rent[rent["rent_type"] == "整租"]
    yearly = (whole["rent_yuan_month"] * 12 / whole["area_m2"]).groupby(whole["area_name"]).median()
    return (yearly / sale.groupby("area_name")["unit_price_yuan_m2"].median()).dropna()


print(rental_yield(homes, rentals).sort_values().map("{:.1%}".format))

# %% tags=["check"]
for_sale = pd.DataFrame({"area_name": list("甲甲甲乙丙"), "unit_price_yuan_m2": [3e4, 4e4, 9e4, 2e4, 5e4]})
to_let = pd.DataFrame(
    [
        ["甲", "整租", 60, 3600],
        ["甲", "整租", 100, 5000],
        ["甲", "整租", 40, 4000],
        ["甲", "合租", 10, 2000],
        ["乙", "整租", 80, 3200],
        ["丁", "整租", 50, 3000],
    ],
    columns=["area_name", "rent_type", "area_m2", "rent_yuan_month"],
)
check(
    lambda: rental_yield(for_sale, to_let).round(4).to_dict() == {"甲": 0.018, "乙": 0.024},
    "先算每套房每平方米的年租金，再取中位数；结果用小数而不是百分数。两个 Series 相除会按索引对齐。",
)

# %% [markdown]
# ### 练习 3　累计涨跌
#
# 写一个函数 `total_change(table)`：对像 `index` 这样的长表，返回每个城市的二手房价格在整段时间里涨跌了百分之几
# （跌 3% 记为 -3），从跌得最多的排起。


# %% tags=["exercise"]
def total_change(table):
    return None


# %% tags=["solution"]
def total_change(table):
    ratios = (table["resale_mom"] / 100).groupby(table["city"]).prod()
    return ((ratios - 1) * 100).sort_values()


# %% tags=["check"]
swings = pd.DataFrame({"city": list("甲乙丙甲乙丙"), "resale_mom": [110, 102, 95, 90, 105, 96]})
check(
    lambda: list(total_change(swings).round(2).items()) == [("丙", -8.8), ("甲", -1), ("乙", 7.1)],
    "涨 10% 再跌 10% 并没有回到原处：要连乘，不能相加。",
)

# %% [markdown]
# # 第 4 课　数据清洗
#
# **学完这一课，你能够：**
#
# - 用 pandas 把带单位的文字变成数字，并去掉重复行；
# - 比较处理缺失值的几种办法，用分箱平滑噪声；
# - 区分离群值和错误值；
# - 用 `shisui.clean` 清洗一张表，并读懂它的日志。
#
# 本课的房源来自练习网站，**全部是虚构的**。

# %%
import matplotlib.pyplot as plt
import pandas as pd

import shisui
from shisui import toolbox
from shisui.course import check, setup

site = setup()

# %% [markdown]
# ## 1. 先看脏在哪里
#
# 下面这张表很小，毛病却不少。先别往下读，你能找出几处？

# %%
raw = pd.DataFrame(
    [
        ["麦浪雅苑", "3室2厅", "89.5平米", "358万", "40,000元/平", "2008年建"],
        [" 柳岸新村 ", "2室1厅", "６０㎡", "210万", "35,000元/平", "暂无数据"],
        ["麦浪雅苑", "3室2厅", "89.5平米", "358万", "40,000元/平", "2008年建"],
        ["穗禾山庄", "6室3厅", "800平米", "1.2亿", "150,000元/平", "2016年建"],
        ["柳岸新村", "1室1厅", "45平米", "1620万", "36,000元/平", "1998年建"],
        ["穗禾公寓", "2室2厅", "75平米", "3**万", "42,000元/平", "2012年建"],
    ],
    columns=["小区", "户型", "面积", "总价", "单价", "年代"],
)
raw

# %% [markdown]
# ## 2. 从文字到数字
#
# 顺序很重要：先统一写法（NFKC 规范化把全角数字变成半角，把“㎡”变成 `m2`），再去重，最后取数。
# 正则表达式要匹配**整个**单元格，否则“3\*\*万”会被读成 3；单位也不能一丢了事，否则“1.2亿”就成了 1.2 万。

# %%
text = raw.apply(lambda column: column.str.normalize("NFKC").str.strip().str.replace(",", ""))
text = text.drop_duplicates()
price = text["总价"].str.extract(r"^(?P<number>[\d.]+)(?P<unit>万|亿)$")
parsed = pd.DataFrame(
    {
        "小区": text["小区"],
        "面积": text["面积"].str.extract(r"^([\d.]+)(?:平米|m2)$")[0].astype(float),
        "总价（万）": price["number"].astype(float) * price["unit"].map({"万": 1, "亿": 10_000}),
        "单价": text["单价"].str.removesuffix("元/平").astype(float),
        "年代": pd.to_numeric(text["年代"].str.removesuffix("年建"), errors="coerce").astype("Int64"),
    }
)
parsed

# %% [markdown]
# `shisui.clean` 自己认出各列的含义，做同样的事，并换上统一的英文列名。它不填补缺失值，也不悄悄删行：
# 重复的行放进 `set_aside`，可疑的行加上标记，每处改动都写进日志。

# %%
cleaned = shisui.clean(raw)
print(f"读入 {len(raw)} 行 = 保留 {len(cleaned.table)} 行 + 搁置 {len(cleaned.set_aside)} 行")
cleaned.table

# %%
cleaned.log_table()

# %% [markdown]
# 1620 万的那套被标为 `is_contradictory`：面积乘单价只有 162 万。1.2 亿的那套虽然贵，三个数却对得上。
# 日志里的行号指的是原表 `raw`，从 1 数起：`row 5` 就是 `raw` 里索引为 4 的那一行。
#
# ## 3. 缺失值
#
# 换一张大一些的表。先数一数缺了多少，再想想为什么缺：车位本来就没有户型，这种“不适用”不该填。

# %%
listings = shisui.scrape("housing.sale", city="杭州", practice=True)
homes = listings[~listings["is_parking"]].astype({"year_built": float})
columns = ["rooms", "floor_level", "year_built", "building_type"]
pd.DataFrame({"含车位": listings[columns].isna().sum(), "不含车位": homes[columns].isna().sum()})

# %% [markdown]
# 常见的办法有三种：删掉整行，用全体的均值填，用同类对象的均值或中位数填。画出来比一比：

# %%
year = homes["year_built"]
filled = {
    "删除": year.dropna(),
    "填全体均值": year.fillna(year.mean()),
    "填同小区的中位数": year.fillna(year.groupby(homes["community"]).transform("median")),
}
figure, axes = plt.subplots(1, 3, figsize=(11, 3), sharey=True, layout="constrained")
for ax, (name, values) in zip(axes, filled.items(), strict=True):
    ax.hist(values.dropna(), bins=range(1980, 2028, 2))
    ax.set(title=f"{name}（标准差 {values.std():.1f}）", xlabel="建成年份")
axes[0].set_ylabel("套数")
plt.show()

# %% [markdown]
# 填全体均值把所有缺口堆到同一处，标准差必然变小。按小区填利用了“同一小区的楼年代相近”这条知识，
# 不过整个小区都缺的仍然填不上（见练习 2）。工具箱里是一行：

# %%
complete = toolbox.fill_missing(homes, "year_built", "median", by="community")
print("缺失的年份：", year.isna().sum(), "→", complete["year_built"].isna().sum())

# %% [markdown]
# ## 4. 噪声与分箱
#
# 把数值排好序，分进几个个数相同的箱（等深分箱），再用箱的均值代替箱里的每个值，小的起伏就抹平了。
# 也可以用中位数，或者用离它较近的那个箱边界。

# %%
areas = pd.DataFrame({"面积": [38, 45, 58, 62, 70, 84, 88, 89, 105, 118, 126, 160]})
bins = pd.qcut(areas["面积"], 4, labels=False)
areas.assign(
    箱=bins,
    均值_pandas=areas["面积"].groupby(bins).transform("mean"),
    均值_toolbox=toolbox.smooth(areas, "面积", "mean", bins=4)["面积"],
    边界_toolbox=toolbox.smooth(areas, "面积", "boundary", bins=4)["面积"],
).round(1)

# %% [markdown]
# ## 5. 离群不等于错误
#
# 箱线图的规则是：比上四分位数高出、或比下四分位数低出 1.5 倍四分位距（IQR）的值算离群值。
# 它只看一列。另一种检查看列与列的关系：总价应当等于面积乘单价。

# %%
total = homes["total_price_wan"]
q1, q3 = total.quantile([0.25, 0.75])
far = ~total.between(q1 - 1.5 * (q3 - q1), q3 + 1.5 * (q3 - q1))
expected = homes["area_m2"] * homes["unit_price_yuan_m2"] / 10_000
wrong = (total / expected - 1).abs() > 0.05

figure, ax = plt.subplots(figsize=(6.5, 4.5))
ax.scatter(expected, total, s=8, color="silver", label="全部房源")
ax.scatter(expected[far], total[far], s=18, label="总价离群")
ax.scatter(expected[wrong], total[wrong], s=70, marker="x", color="crimson", label="前后矛盾")
ax.set(xscale="log", yscale="log", xlabel="面积 × 单价（万元）", ylabel="标出的总价（万元）", title="两种检查")
ax.axline((1, 1), (10, 10), color="gray", linewidth=0.6, zorder=0, label="对角线：两者相等")
ax.xaxis.set_major_formatter("{x:g}")
ax.yaxis.set_major_formatter("{x:g}")
ax.legend()
plt.show()

# %% [markdown]
# 落在对角线上的离群值可能只是一套大房子，删掉它会低估房价；偏离对角线的点才一定有某个数错了。
# 反过来，两个数一起错（比如都填成了极小的值）也可能靠近对角线。所以先标记，看过再决定。

# %%
print("离群：", far.sum(), "；工具箱：", toolbox.outliers(homes, "total_price_wan")["is_outlier"].sum())
print("矛盾：", wrong.sum(), "；shisui.clean：", shisui.clean(homes).table["is_contradictory"].sum())

# %% [markdown]
# ## 练习
#
# ### 练习 1　读出人数
#
# 写一个函数 `to_count(texts)`，把一列像“1,024人评价”“3.5万人评价”这样的文字变成数字，读不出的记为缺失。返回 Series。


# %% tags=["exercise"]
def to_count(texts):
    return None


# %% tags=["solution"]
def to_count(texts):
    parts = texts.str.normalize("NFKC").str.replace(",", "").str.extract(r"^([\d.]+)(万?)人评价$")
    return parts[0].astype(float) * parts[1].map({"": 1, "万": 10_000})


# %% tags=["check"]
counts = pd.Series(["1,024人评价", "3.5万人评价", "８７人评价", "少于10人评价", None])
check(
    lambda: to_count(counts).fillna(-1).tolist() == [1024, 35_000, 87, -1, -1],
    "留意逗号、“万”和全角数字。“少于10人”不是 10 人。",
)

# %% [markdown]
# ### 练习 2　两级填补
#
# 写一个函数 `fill_year(table)`，返回填好的 `year_built` 列：先用同一 `community` 的中位数；
# 整个小区都缺的，用**填补之前**全表的中位数。不要改动传入的表。


# %% tags=["exercise"]
def fill_year(table):
    return None


# %% tags=["solution"]
def fill_year(table):
    years = table["year_built"]
    return years.fillna(years.groupby(table["community"]).transform("median")).fillna(years.median())


# %% tags=["check"]
gaps = pd.DataFrame({"community": list("甲甲甲甲乙乙丙"), "year_built": [1990, 1992, 2000, None, 2020, 2022, None]})
check(
    lambda: fill_year(gaps).tolist() == [1990, 1992, 2000, 1992, 2020, 2022, 2000] and gaps["year_built"].count() == 5,
    "fillna 可以接连用两次；全表的中位数要从原来的列算。",
)

# %% [markdown]
# ### 练习 3　每套房只留最新的一行
#
# 每天采集一次，同一套房就有多行，价格还可能不同。写一个函数 `latest(table)`，
# 对每个 `listing_id` 只保留 `day` 最晚的那一行。传入的表没有排过序。


# %% tags=["exercise"]
def latest(table):
    return None


# %% tags=["solution"]
def latest(table):
    return table.sort_values("day").drop_duplicates("listing_id", keep="last")


# %% tags=["check"]
history = pd.DataFrame(
    {
        "listing_id": list("ABABC"),
        "day": pd.to_datetime(["2026-03-03", "2026-03-01", "2026-03-01", "2026-03-02", "2026-03-01"]),
        "price": [295, 410, 300, 420, 188],
    }
)
check(lambda: sorted(latest(history)["price"]) == [188, 295, 420], "先排序，再看看 drop_duplicates 有哪些参数。")

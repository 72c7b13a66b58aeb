# %% [markdown]
# # 第 5 课　重塑、分组、集成与归约
#
# **学完这一课，你能够：**
#
# - 在长表和宽表之间转换，并分组汇总；
# - 连接两个来源的表，找出没有配上的行和冗余的列；
# - 对数值做规范化和离散化；
# - 用主成分分析减少列，用抽样减少行。
#
# 本课的数据来自练习网站，地名是真的，**数字全部是虚构的**。

# %%
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import shisui
from shisui import toolbox
from shisui.course import check, setup

site = setup()
index = shisui.scrape("housing.index", practice=True)
rentals = shisui.scrape("housing.rent", city="杭州", practice=True)
listings = shisui.clean(shisui.scrape("housing.sale", city="杭州", practice=True)).table
homes = listings[~(listings["is_parking"] | listings["is_contradictory"])]

# %% [markdown]
# ## 1. 长表与宽表
#
# 长表的一行是一次观测，便于存储和分组；宽表把某一列的取值摊成多列，便于对比和画图。
# `pivot` 由长变宽，`melt` 由宽变长。这里的 `resale_mom` 是二手房价格的环比指数，上月为 100。

# %%
long = index.loc[index["city"].isin(["北京", "杭州", "成都"]), ["month", "city", "resale_mom"]]
wide = long.pivot(index="month", columns="city", values="resale_mom")
back = wide.reset_index().melt(id_vars="month", value_name="resale_mom")
print("长表", long.shape, "→ 宽表", wide.shape, "→ 长表", back.shape)
wide.tail(3)

# %%
toolbox.pivot(long, by="month", names_from="city", column="resale_mom").sort_values("month").tail(3)

# %% [markdown]
# ## 2. 分组与数据立方体
#
# `groupby` 分三步：按键拆开，各组分别计算，再合成一张表。汇总时带上个数，才知道一个中位数背后有几套房。

# %%
homes.groupby("decoration")["unit_price_yuan_m2"].agg(套数="size", 单价中位数="median")

# %% [markdown]
# 把几个维度的每一种组合都汇总一遍，就是**数据立方体**。`*` 表示不区分这一维：从明细走向 `*` 叫上卷，反过来叫下钻。

# %%
small = homes[homes["rooms"] <= 2]
toolbox.cube(small, ["rooms", "decoration"], "unit_price_yuan_m2", "median")

# %% [markdown]
# ## 3. 集成
#
# 出售房源只写了商圈（`area_name`），出租房源还写了城区（`district`）。可以从后者整理出一张对照表，再连接过去。
# 连接最怕两件事：键重复，行数悄悄变多；键对不上，行悄悄丢掉。`validate` 防前者，`indicator` 查后者。
# 这里故意从对照表里拿掉第一个商圈，看看会怎样。

# %%
places = rentals[["area_name", "district"]].dropna().drop_duplicates()
merged = homes.merge(places.iloc[1:], on="area_name", how="left", validate="many_to_one", indicator=True)
print("pandas 没配上的行：", (merged["_merge"] == "left_only").sum())

joined = toolbox.join(homes, places.iloc[1:], on="area_name")
print("工具箱没配上的行：", len(joined.unmatched), set(joined.unmatched["area_name"]))

# %% [markdown]
# 两个来源对同一事物的写法常常不同，这是**实体识别**问题。按相似度配对只是猜测，结果要过目：

# %%
ours = pd.DataFrame({"小区": ["麦浪雅苑", "柳岸新村", "穗禾山庄"]})
theirs = pd.DataFrame({"小区": ["柳岸新村小区", "麦浪雅苑(一期)", "云溪公寓"]})
toolbox.match_entities(ours, theirs, "小区", similarity=0.6)

# %% [markdown]
# 集成之后还会有**冗余**：一列能由别的列大致推出来。数值列看相关系数，越接近 ±1 越冗余；
# 类别列用卡方检验（`toolbox.chi_square`）。

# %%
names = {"area_m2": "面积", "rooms": "居室", "total_price_wan": "总价", "year_built": "年份", "total_floors": "层数"}
numbers = homes[list(names)].rename(columns=names).dropna().astype(float)
correlation = numbers.corr()

figure, ax = plt.subplots(figsize=(5, 4))
figure.colorbar(ax.imshow(correlation, cmap="coolwarm", vmin=-1, vmax=1))
for (row, column), r in np.ndenumerate(correlation):
    ax.text(column, row, f"{r:.2f}", ha="center", va="center", color="white" if abs(r) > 0.7 else "black")
ax.set_xticks(range(len(names)), numbers.columns)
ax.set_yticks(range(len(names)), numbers.columns)
ax.set_title("皮尔逊相关系数")
plt.show()
toolbox.redundancy(numbers, threshold=0.7)

# %% [markdown]
# ## 4. 规范化与离散化
#
# 总价有几百，居室只有几个，直接算距离，总价就说了算。**最小-最大规范化**把一列压到 0 和 1 之间；
# **z 分数**减去均值再除以标准差。**离散化**则把数值变成区间：等宽的区间一样长，等深的区间里个数差不多。
# pandas 的区间含右端点，工具箱的含左端点，两者的分界也可能略有不同。

# %%
z = (numbers - numbers.mean()) / numbers.std(ddof=0)
print("与工具箱一致：", np.allclose(z, toolbox.scale_z_score(numbers, list(numbers))))

figure, axes = plt.subplots(1, 2, figsize=(10, 2.8), sharex=True, layout="constrained")
for ax, name, cut in zip(axes, ["等宽", "等深"], [pd.cut, pd.qcut], strict=True):
    cut(numbers["总价"], 4, precision=0).value_counts(sort=False).plot.barh(ax=ax)
    ax.set(title=name, xlabel="套数", ylabel="总价（万元）")
plt.show()
toolbox.discretise(numbers, "总价", "depth", bins=4).head(3)

# %% [markdown]
# ## 5. 归约：更少的列
#
# **主成分分析**（PCA）转动坐标轴，让第一根轴指向数据最分散的方向，第二根与它垂直且次之，依此类推。
# 只留前几根轴，列少了，方差却保住了大部分。对 z 分数表（每列的均值是 0）做奇异值分解就能得到这些轴：

# %%
_, strengths, directions = np.linalg.svd(z, full_matrices=False)
shares = strengths**2 / (strengths**2).sum()
points = z.to_numpy() @ directions[:2].T

figure, (left, right) = plt.subplots(1, 2, figsize=(10, 3.5), layout="constrained")
left.bar_label(left.bar(range(1, len(shares) + 1), shares * 100), fmt="%.0f%%")
left.set(title="各主成分占方差的比例", xlabel="主成分", ylabel="%", ymargin=0.1)
figure.colorbar(right.scatter(*points.T, c=numbers["面积"], s=10), label="面积（平方米）")
right.set(title="五列压成两列", xlabel="第一主成分", ylabel="第二主成分")
plt.show()

# %% [markdown]
# `toolbox.pca` 直接给出压缩后的表（轴的正负方向是任意的，可能与上图相反）；`pca_loadings` 说明每根轴由哪些列组成。

# %%
print(toolbox.pca(numbers, list(numbers), components=2).head(3).round(2))
toolbox.pca_loadings(numbers, list(numbers)).round(2)

# %% [markdown]
# ## 6. 归约：更少的行
#
# 简单随机抽样可能让小的类别抽多或抽少；**分层抽样**在每一类里按同样的比例抽。固定随机种子，结果才能重现。

# %%
samples = {
    "全体": homes,
    "简单随机": homes.sample(frac=0.1, random_state=0),
    "分层（pandas）": homes.groupby("decoration").sample(frac=0.1, random_state=0),
    "分层（工具箱）": toolbox.sample(homes, share=0.1, method="stratified", by="decoration"),
}
pd.DataFrame({name: rows["decoration"].value_counts(normalize=True) for name, rows in samples.items()}).round(2)

# %% [markdown]
# ## 练习
#
# ### 练习 1　每个城区的单价
#
# 用第 3 节完整的 `places` 给 `homes` 补上城区，求每个城区 `unit_price_yuan_m2` 的中位数。
# `by_district` 应是以城区为索引的 Series，从高到低排列。

# %% tags=["exercise"]
by_district = None

# %% tags=["solution"]
located = homes.merge(places, on="area_name", validate="many_to_one")
by_district = located.groupby("district")["unit_price_yuan_m2"].median().sort_values(ascending=False)


# %% tags=["check"]
def splits_in_half(district, price):
    inside = homes["area_name"].isin(places.loc[places["district"] == district, "area_name"])
    prices = sorted(homes.loc[inside, "unit_price_yuan_m2"])
    return price * 2 == prices[len(prices) // 2] + prices[(len(prices) - 1) // 2]


check(
    lambda: (
        set(by_district.index) == set(places["district"])
        and by_district.is_monotonic_decreasing
        and all(splits_in_half(*pair) for pair in by_district.items())
    ),
    "先连接，再分组，最后排序。",
)

# %% [markdown]
# ### 练习 2　最小-最大规范化
#
# 不用工具箱，写一个函数 `rescale(values, low, high)`，把 Series 线性地映射到 `[low, high]`。
# 所有值都相等时，一律取 `low`。


# %% tags=["exercise"]
def rescale(values, low, high):
    return None


# %% tags=["solution"]
def rescale(values, low, high):
    span = values.max() - values.min()
    return low + (values - values.min()) / (span or 1) * (high - low)


# %% tags=["check"]
check(
    lambda: (
        np.allclose(rescale(pd.Series([30, 10, 50, 20]), -1, 1), [0, -1, 1, -0.5])
        and np.allclose(rescale(pd.Series([7, 7]), 2, 5), [2, 2])
    ),
    "先映射到 0 和 1 之间，再拉伸、平移。当心除以零。",
)

# %% [markdown]
# ### 练习 3　留几个主成分
#
# 写一个函数 `needed(shares, goal)`：`shares` 是从大到小的方差比例，返回至少要留几个主成分，比例之和才不低于 `goal`。
# 再用它看看第 5 节的数据要留几个才够 90%。


# %% tags=["exercise"]
def needed(shares, goal):
    return None


# %% tags=["solution"]
def needed(shares, goal):
    return int((np.cumsum(shares) < goal).sum()) + 1


print(needed(shares, 0.9))

# %% tags=["check"]
check(
    lambda: [needed(np.array([0.5, 0.25, 0.125, 0.125]), goal) for goal in (0.3, 0.75, 0.8, 0.9)] == [1, 2, 3, 4],
    "看看 np.cumsum。恰好等于目标也算达到。",
)

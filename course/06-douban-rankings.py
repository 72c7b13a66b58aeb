# %% [markdown]
# # 第 6 课　案例：豆瓣电影排行榜
#
# **学完这一课，你能够：**
#
# - 为静态的 Top 250 和滚动加载的分类榜各选一种合适的采集办法；
# - 核对采到的数据是否完整；
# - 分析一格里有多个值的列，并生成一份报告。
#
# 练习网站仿照了豆瓣的网页结构，影片、评分和人数**全部是虚构的**，而且每天略有变化。

# %%
from urllib.parse import urljoin

import matplotlib.pyplot as plt
import pandas as pd
import requests
from bs4 import BeautifulSoup

import shisui
from shisui.course import check, playwright_options, run_playwright, setup

site = setup()
print(requests.get(site.url("movie.douban.com", "/robots.txt"), timeout=10).text)

# %% [markdown]
# 动手之前先读 robots.txt：两个榜单的页面都可以访问，`/j/` 下的数据接口则不许爬虫直接请求。
#
# ## 1. Top 250：跟着“后页”走
#
# 影片就写在 HTML 里，用不着浏览器。不要把页数写死，跟着“后页”链接走到没有为止。
# 练习网站在你自己的电脑上，所以这里不等待；对真实的豆瓣，Shisui 每两次请求之间隔 8 秒。


# %%
def film_of(item):
    return {
        "rank": int(item.select_one("em").text),
        "title": item.select_one(".title").text,
        "rating": float(item.select_one(".rating_num").text),
    }


rows, url = [], site.url("movie.douban.com", "/top250")
while url:
    response = requests.get(url, timeout=10)
    response.raise_for_status()
    soup = BeautifulSoup(response.text, "lxml")
    rows += map(film_of, soup.select(".grid_view .item"))
    following = soup.select_one(".next a")
    url = urljoin(url, following["href"]) if following else None
by_hand = pd.DataFrame(rows)
print("名次从 1 到 250，不重不漏：", by_hand["rank"].tolist() == list(range(1, 251)))

# %% [markdown]
# Shisui 的一行调用还会读出年份、地区和类型，并把结果存进数据库。

# %%
films = shisui.scrape("douban.top250", practice=True)
print("与手写的结果一致：", films.sort_values("rank")["title"].tolist() == by_hand["title"].tolist())
films[["rank", "title", "year", "countries", "genres", "rating", "votes"]].head()

# %% [markdown]
# ## 2. 分类榜：滚到底
#
# 分类榜每滚动一次多画 20 部。我们不直接请求 `/j/`，而是打开允许访问的页面，像读者一样滚动。
# 页面写明了总数，正好用作停止条件：等不到下一批就会超时报错，不会悄悄少采。

# %%
from playwright.async_api import async_playwright


async def scroll_to_end(url):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(**playwright_options())
        page = await browser.new_page()
        await page.goto(url)
        titles = page.locator(".movie-name-text")
        await titles.first.wait_for()
        total = int((await page.locator(".operator-count").inner_text()).split()[1])
        while (count := await titles.count()) < total:
            print(f"{count}/{total}", end="  ")
            await page.evaluate("window.scrollTo(0, document.body.scrollHeight)")
            await titles.nth(count).wait_for()
        found = await titles.all_inner_texts()
        await browser.close()
        return found


chart = site.url("movie.douban.com", "/typerank?type_name=喜剧&type=24&interval_id=100:90")
titles = run_playwright(scroll_to_end(chart))
print("共", len(titles), "部")

# %% [markdown]
# Shisui 也是这样滚动的，只是它读的是页面自己加载的 JSON，那里的字段比画出来的更全。
# 这里用 `limit` 只取前 40 部，去掉它就会滚到底。

# %%
comedies = shisui.scrape("douban.chart", genre="喜剧", limit=40, practice=True)
print("与手写的结果一致：", comedies.sort_values("rank")["title"].tolist() == titles[:40])
comedies[["rank", "title", "release_date", "rating", "votes"]].head()

# %% [markdown]
# ## 3. 分析
#
# 一部影片可以属于几个类型。`explode` 把列表拆成多行，之后就能照常计数；因此各类型的部数加起来会超过 250。

# %%
genres = films.explode("genres")["genres"].value_counts().head(10)
decades = (films["year"] // 10 * 10).value_counts().sort_index()

figure, axes = plt.subplots(1, 3, figsize=(12, 3.6), layout="constrained")
genres.iloc[::-1].plot.barh(ax=axes[0], title="最常见的类型", xlabel="部数", ylabel="")
decades.plot.bar(ax=axes[1], title="各年代的影片", xlabel="年代", ylabel="部数", rot=45)
axes[2].scatter(films["votes"] / 10_000, films["rating"], s=12, alpha=0.5)
axes[2].set(title="人数与评分", xlabel="评价人数（万）", ylabel="评分")
plt.show()
print("人数与评分的相关系数：", round(films["votes"].corr(films["rating"]), 2))

# %% [markdown]
# 读图时记住：榜单是**挑选过的样本**。某个年代上榜多，不等于那个年代的电影普遍更好；这里的相关系数也不能推广到所有电影。
#
# ## 4. 一行生成报告
#
# `shisui.report` 先清洗，再画图，写出的 `report/index.html` 不联网也能打开。

# %%
shisui.report(films, out="report", lang="zh")

# %% [markdown]
# ## 练习
#
# ### 练习 1　可以缺的字段
#
# 写一个函数 `quote_of(item)`：`item` 与第 1 节 `film_of` 的参数相同，
# 返回影片的一句话简评（去掉两端空白），没有就返回 `None`。
# 先用 `print(soup.select_one(".grid_view"))` 找找它在哪里。


# %% tags=["exercise"]
def quote_of(item):
    return None


# %% tags=["solution"]
def quote_of(item):
    quote = item.select_one(".quote")
    return quote.get_text(strip=True) if quote else None


# %% tags=["check"]
last_page = films.sort_values("rank")["quote"].tail(25)
check(
    lambda: (
        [quote_of(item) for item in soup.select(".grid_view .item")]
        == [None if pd.isna(quote) else quote for quote in last_page]
    ),
    "select_one 找不到时返回 None，这时不能再取它的文字。",
)

# %% [markdown]
# ### 练习 2　各地区的平均分
#
# 写一个函数 `country_means(table, at_least)`，返回以地区为索引的平均 `rating`，只保留至少有 `at_least` 部影片的地区。
# 合拍片在 `countries` 里的每个地区各算一次。


# %% tags=["exercise"]
def country_means(table, at_least):
    return None


# %% tags=["solution"]
def country_means(table, at_least):
    groups = table.explode("countries").groupby("countries")["rating"]
    return groups.mean()[groups.size() >= at_least]


# %% tags=["check"]
few = pd.DataFrame({"countries": [["甲", "乙"], ["甲"], ["乙", "丙"], ["甲"]], "rating": [9.0, 8.5, 7.5, 6.5]})
check(
    lambda: country_means(few, 2).to_dict() == {"甲": 8, "乙": 8.25} and list(country_means(few, 3).index) == ["甲"],
    "先把列表拆成多行，再分组；每组既要均值，也要个数。",
)

# %% [markdown]
# ### 练习 3　加权评分
#
# 十个人打出的 9.9 分不如十万人打出的 9.2 分可信。一种修正是：假想每部影片另有 `m` 个人打了分，
# 打的都是全表 `rating` 的平均值，再重新算平均分。写一个函数 `weighted(table, m)`，返回修正后的评分（Series）。


# %% tags=["exercise"]
def weighted(table, m):
    return None


# %% tags=["solution"]
def weighted(table, m):
    return (table["rating"] * table["votes"] + table["rating"].mean() * m) / (table["votes"] + m)


# %% tags=["check"]
three = pd.DataFrame({"rating": [10.0, 9.0, 5.0], "votes": [25, 900, 200]})
check(
    lambda: [weighted(three, m).round(2).tolist() for m in (100, 0)] == [[8.4, 8.9, 6.0], [10, 9, 5]],
    "真实的总分加上假想的总分，再除以两部分的总人数。",
)

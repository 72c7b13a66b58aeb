# %% [markdown]
# # 第 3 课　动态网页与爬取策略
#
# **学完这一课，你能够：**
#
# - 解释为什么 requests 在有些网页上什么也找不到，并用 Selenium 和 Playwright 取得数据；
# - 找到网页背后的数据接口，填写表单并保持登录；
# - 比较几种爬取顺序，以及五种记住网址的方法；
# - 用 SimHash 发现内容几乎相同的网页。

# %%
import matplotlib.pyplot as plt
import pandas as pd
import requests
from bs4 import BeautifulSoup

import shisui
from shisui.course import check, playwright_options, run_playwright, selenium_driver, setup

site = setup()
chart = site.url("movie.douban.com", "/typerank?type_name=喜剧&type=24&interval_id=100:90")
print("用浏览器打开，滚到底部看看：", chart)

# %% [markdown]
# ## 1. 为什么什么也找不到
#
# 浏览器里明明有一长串影片，requests 取回的却是空的：

# %%
shell = BeautifulSoup(requests.get(chart, timeout=10).text, "lxml")
print("影片数：", len(shell.select(".movie-list-item")))
print(shell.select_one(".movie-list-panel"), shell.select_one("script[src]"), sep="\n")

# %% [markdown]
# 服务器只给了一个空容器和一段脚本。浏览器运行脚本，脚本再去请求数据，把影片画进容器；requests 不运行脚本。
# 办法有两个：**驱动一个真的浏览器**，或者**直接请求数据接口**。
#
# ## 2. Selenium
#
# `selenium_driver()` 相当于 `webdriver.Chrome()`，只是替你找好了浏览器和驱动程序；传入 `show=True` 可以看到窗口。
# 电脑上没有驱动程序时，第一次运行要联网下载。下载不了，就向老师要一份与浏览器版本相同的 `msedgedriver` 或
# `chromedriver`，把它的路径写进环境变量 `SHISUI_CHROMEDRIVER`，再重新启动 Jupyter。
#
# 页面打开时数据未必到了。不要用 `sleep` 猜时间，要**等到某个条件成立**。
#
# 截图用的是系统字体。没装中文字体的 Linux 上，汉字会显示成方框，取到的数据不受影响。

# %%
from IPython.display import Image
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait


def drawn(driver):
    return driver.find_elements(By.CSS_SELECTOR, ".movie-list-item")


with selenium_driver() as driver:
    wait = WebDriverWait(driver, timeout=10, poll_frequency=0.05)
    driver.get(chart)
    before = len(wait.until(drawn))
    picture = driver.get_screenshot_as_png()
    driver.execute_script("window.scrollTo(0, document.body.scrollHeight)")
    wait.until(lambda driver: len(drawn(driver)) > before)
    print(f"打开时有 {before} 部，滚动一次后有 {len(drawn(driver))} 部")
Image(picture, width=600)

# %% [markdown]
# ## 3. Playwright，以及寻找接口
#
# Playwright 做同样的事，它的定位器（locator）在点击、填写之前会自动等待。在 Jupyter 里要用它的异步写法：
# 每个操作前加 `await`，再把整个函数交给 `run_playwright`，这样在 Windows 上也能运行。
#
# 这次打开股市评论的列表页，顺便记下它发出的请求。按 F12 后在“网络”面板里看到的就是这些。

# %%
from playwright.async_api import async_playwright


async def watch(url):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(**playwright_options())
        page = await browser.new_page()
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        await page.goto(url)
        links = page.locator("#newsListContent .title a")
        await links.first.wait_for()
        titles = await links.all_text_contents()
        await browser.close()
    return titles, asked


titles, asked = run_playwright(watch(site.url("finance.eastmoney.com", "/a/cgspl.html")))
print(len(titles), "篇文章，第一篇是：", titles[0])
print(*asked, sep="\n")

# %% [markdown]
# 带着 `page_index` 和 `page_size` 的那一条就是接口。参数 `callback` 让服务器把 JSON 包进一次函数调用（这叫 JSONP），
# 这个接口去掉它就返回纯 JSON。直接请求接口比开浏览器快得多，但要**先与页面上看到的核对**。

# %%
from urllib.parse import parse_qsl

api, _, query = next(url for url in asked if "page_index" in url).partition("?")
params = {name: value for name, value in parse_qsl(query) if name != "callback"}
articles = requests.get(api, params=params, timeout=10).json()["data"]["list"]
print("与浏览器看到的一致：", [article["title"] for article in articles] == titles)
pd.DataFrame(articles)[["showTime", "mediaName", "title"]].head(3)

# %% [markdown]
# 找到接口不等于可以用。电影排行榜的接口在 `/j/` 之下，第 1 课见过，robots.txt 禁止爬虫请求它。
# 所以 Shisui 在这里只打开被允许的页面，像读者一样滚动。换成 `driver="selenium"` 结果相同。

# %%
comedies = shisui.scrape("douban.chart", genre="喜剧", limit=40, practice=True, driver="playwright")
comedies[["rank", "title", "rating", "votes"]].tail(3)

# %% [markdown]
# ## 4. 表单与登录
#
# 提交表单，就是把各个输入框的名字和值（**包括隐藏的**）发给 `action` 所指的地址。登录成功后，服务器发来一个 Cookie，
# 以后的请求带上它就算登录了。下面另开一个要求登录的练习站点，分别用 requests 和 Selenium 登录。

# %%
from urllib.parse import urljoin

from shisui.practice.server import serve

with serve(trouble="login") as guarded:
    members_only = guarded.origins["movie.douban.com"] + "/top250"

    with requests.Session() as session:
        wall = session.get(members_only, timeout=10)
        form = BeautifulSoup(wall.text, "lxml").form
        fields = {box["name"]: box["value"] for box in form.select("input")} | {"name": "同学", "password": "练习"}
        inside = session.post(urljoin(wall.url, form["action"]), data=fields, timeout=10)
        print("登录前被转到：", wall.url.partition("?")[0])
        print("表单字段：", list(fields), " Cookie：", session.cookies.get_dict())
        print("requests 登录后：", BeautifulSoup(inside.text, "lxml").title.text)

    with selenium_driver() as driver:
        driver.get(members_only)
        for name in ("name", "password"):
            box = driver.find_element(By.NAME, name)
            box.clear()
            box.send_keys(fields[name])
        driver.find_element(By.TAG_NAME, "button").click()
        WebDriverWait(driver, 10, 0.05).until(lambda driver: "Top 250" in driver.title)
        print("Selenium 登录后：", driver.title)

# %% [markdown]
# 真实网站的登录多半有验证码，密码也不该写进代码。运行 `shisui login 网址`，在弹出的窗口里亲手登录自己的账号，
# 以后的采集就会沿用这次登录。
#
# ## 5. 爬取顺序
#
# 时间有限时，先取哪一页就很重要。几种顺序的差别只在于**从等待的网址里挑哪一个**：
#
# - **广度优先**挑最早发现的，一层一层往下；
# - **深度优先**挑最新发现的，一条路走到底；
# - **反向链接数优先**挑被已下载的页面链接得最多的。

# %%
links = {"A": "BCD", "B": "EFG", "C": "G", "D": "H", "E": "I", "F": "", "G": "J", "H": "", "I": "", "J": ""}


def crawl(links, start, choose):
    done, waiting = [], [start]
    while waiting:
        page = choose(waiting, done)
        waiting.remove(page)
        done.append(page)
        waiting += [target for target in links[page] if target not in done + waiting]
    return done


orders = {
    "广度优先": lambda waiting, done: waiting[0],
    "深度优先": lambda waiting, done: waiting[-1],
    "反向链接数优先": lambda waiting, done: max(waiting, key=lambda page: sum(page in links[one] for one in done)),
}
levels = [{"A": 2}, {"B": 1, "C": 2, "D": 3}, {"E": 0.2, "F": 1, "G": 2, "H": 3}, {"I": 0.2, "J": 2}]
places = {page: (x, -depth) for depth, level in enumerate(levels) for page, x in level.items()}

_, axes = plt.subplots(1, 3, figsize=(11, 3.6), layout="constrained")
arrow = {"arrowstyle": "->", "shrinkA": 16, "shrinkB": 16, "color": "gray"}
for ax, (name, choose) in zip(axes, orders.items(), strict=True):
    order = crawl(links, "A", choose)
    for step, page in enumerate(order, 1):
        ax.scatter(*places[page], s=850, color=plt.cm.Blues(0.6 - step * 0.05))
        ax.text(*places[page], f"{page}·{step}", ha="center", va="center")
        for target in links[page]:
            ax.annotate("", places[target], places[page], arrowprops=arrow)
    ax.set(title=f"{name}\n{' '.join(order)}", xlim=(-0.3, 3.5), ylim=(-3.4, 0.4))
    ax.axis("off")
plt.show()

# %% [markdown]
# 圆圈里的数字是下载的次序。G 被 B 和 C 同时链接，所以在第三种顺序里提前了。
# 还有两种常见的顺序：**PageRank 优先**让重要页面给出的链接更有分量；**大站优先**先取等待页面最多的网站。
# 在 Shisui 里，这五种是 `shisui crawl 网址 --order` 的 `bfs`、`dfs`、`backlinks`、`pagerank` 和 `large-site`。
#
# ## 6. 记住去过的网址
#
# 爬虫每见到一个链接都要问“去过没有”。网址多到上亿时，怎么记就成了问题。
#
# | 方法 | 记的是什么 |
# |---|---|
# | 数据库 | 完整的网址，带索引；可以放在磁盘上，中断后还在 |
# | 集合 | 完整的网址，放在内存里 |
# | 哈希集合 | 网址的定长摘要 |
# | 位图 | 把网址散列到一个位置，只记一个比特 |
# | 布隆过滤器 | 散列到 k 个位置，k 个比特全是 1 才算去过 |
#
# 后两种会**误判**：没去过的网址碰巧落在别人的比特上，就被漏采了。（摘要也可能相同，但 64 位的摘要极少碰上。）
# 我们记下两万个网址，再拿两万个新网址去问。

# %%
import hashlib
import sqlite3
import sys
from contextlib import closing


def digest(text):
    return hashlib.sha256(text.encode()).digest()


class Bloom:
    """k 最大为 8；k 为 1 时就是位图。"""

    def __init__(self, bits, k):
        self.bits, self.k, self.array = bits, k, bytearray((bits + 7) // 8)

    def places(self, url):
        return [number % self.bits for number in memoryview(digest(url)).cast("I")[: self.k]]

    def add(self, url):
        for place in self.places(url):
            self.array[place // 8] |= 1 << place % 8

    def __contains__(self, url):
        return all(self.array[place // 8] >> place % 8 & 1 for place in self.places(url))


def size_of(items):
    return sys.getsizeof(items) + sum(map(sys.getsizeof, items))


N = 20_000
urls = [f"https://movie.example/subject/{1_000_000 + number}/comments?start=0&sort=time" for number in range(2 * N)]
visited, fresh = urls[:N], urls[N:]
measured = {}

with closing(sqlite3.connect(":memory:")) as db:  # 放在内存里，便于比较
    db.execute("CREATE TABLE seen (url TEXT PRIMARY KEY) WITHOUT ROWID")
    db.executemany("INSERT INTO seen VALUES (?)", [(url,) for url in visited])
    hits = sum(db.execute("SELECT COUNT(*) FROM seen WHERE url = ?", (url,)).fetchone()[0] for url in fresh)
    measured["数据库"] = len(db.serialize()), hits

whole = set(visited)
measured["集合"] = size_of(whole), sum(url in whole for url in fresh)

hashed = {int.from_bytes(digest(url)[:8]) for url in visited}
measured["哈希集合"] = size_of(hashed), sum(int.from_bytes(digest(url)[:8]) in hashed for url in fresh)

for name, k in (("位图", 1), ("布隆过滤器", 7)):
    bloom = Bloom(10 * N, k)
    for url in visited:
        bloom.add(url)
    measured[name] = sys.getsizeof(bloom.array), sum(url in bloom for url in fresh)

results = pd.DataFrame(measured, index=["每个网址占用的内存（字节）", "误判率（%）"]).T / N * [1, 100]
_, axes = plt.subplots(1, 2, figsize=(9, 2.8), sharey=True, layout="constrained")
for ax, column in zip(axes, results, strict=True):
    ax.bar_label(ax.barh(results.index, results[column]), fmt="%.2f", padding=3)
    ax.set_title(column)
    ax.margins(x=0.2)
axes[0].invert_yaxis()
plt.show()

# %% [markdown]
# 同样是每个网址 10 个比特，布隆过滤器的误判只有位图的十分之一左右。哈希集合省得不多，因为 Python 的集合本身开销很大。
# Shisui 选的是磁盘上的数据库：不漏页，中断后还能接着爬。
#
# ## 7. SimHash
#
# 转载的文章网址不同，内容却只差几个字。普通的哈希改一个字就面目全非，SimHash 则让**相似的文本得到相似的指纹**：
#
# 1. 把文本切成许多小片段，各算一个 64 位的哈希；
# 2. 每一位上由所有片段投票，1 过半就记 1；
# 3. 两个指纹不同的位数叫**汉明距离**，越小越相似。


# %%
def simhash(text):
    pieces = {text[start : start + 4] for start in range(len(text) - 3)}
    hashes = [int.from_bytes(digest(piece)[:8]) for piece in pieces]
    return sum(1 << bit for bit in range(64) if 2 * sum(one >> bit & 1 for one in hashes) > len(hashes))


def distance(first, second):
    return (first ^ second).bit_count()


original = (
    "秋收过后，田里总会落下一些麦穗。拾穗的人沿着田垄慢慢地走，把它们一根一根捡进篮子，回家以后晒干、脱粒、筛去沙土，"
    "才能磨成面粉。采集数据也是这样：有用的内容散落在成千上万个网页里，夹杂着广告、导航和重复的转载。"
    "我们先把它们收集起来，再去掉杂质，统一格式，最后才谈得上分析。收集的时候要守别人田里的规矩，整理的时候要留下记录，"
    "这样别人问起每一个数字的来历，我们都能答得上来。"
)
versions = {
    "原样转载": original,
    "改了一个字": original.replace("篮子", "筐子"),
    "加了来源": original + "（来源：校报）",
    "只留前一半": original[: len(original) // 2],
    "无关的文章": "".join(titles),
}
distances = pd.DataFrame(
    {
        "SimHash": [distance(simhash(original), simhash(text)) for text in versions.values()],
        "普通哈希": [
            distance(*(int.from_bytes(digest(one)[:8]) for one in (original, text))) for text in versions.values()
        ],
    },
    index=list(versions),
)
ax = distances.plot.bar(figsize=(8, 3.2), rot=0, title="与原文指纹的汉明距离", ylabel="不同的位数（共 64 位）")
for bars in ax.containers:
    ax.bar_label(bars)
ax.margins(y=0.15)
ax.legend(loc="upper left")
plt.show()

# %% [markdown]
# Shisui 的爬虫为每一页算 SimHash，距离不超过 7 就在 `duplicate_of` 列里记下先见到的那一页。下面两个网址是同一篇文章：

# %%
twins = [articles[0]["uniqueUrl"], articles[0]["url"]]
shisui.scrape("crawl", urls=twins, depth=0, mode="http")[["url", "duplicate_of"]]

# %% [markdown]
# ## 练习
#
# ### 练习 1　给接口翻页
#
# 写一个函数 `titles_on(number)`：不开浏览器，用第 3 节的 `api` 和 `params` 返回第 `number` 页的文章标题列表。


# %% tags=["exercise"]
def titles_on(number):
    return None


# %% tags=["solution"]
def titles_on(number):
    reply = requests.get(api, params=params | {"page_index": number}, timeout=10)
    return [article["title"] for article in reply.json()["data"]["list"]]


# %% tags=["check"]
check(
    lambda: (
        titles_on(1) == titles
        and titles_on(3) == run_playwright(watch(site.url("finance.eastmoney.com", "/a/cgspl_3.html")))[0]
    ),
    "打印 params，看看哪个参数是页码。自检会用浏览器打开那一页来核对。",
)

# %% [markdown]
# ### 练习 2　限制深度
#
# 写一个函数 `within(links, start, depth)`，返回从 `start` 出发、最多跟 `depth` 次链接能到达的页面的**集合**。
# `links` 的格式同第 5 节，链接可能成环。


# %% tags=["exercise"]
def within(links, start, depth):
    return None


# %% tags=["solution"]
def within(links, start, depth):
    reached = {start}
    for _ in range(depth):
        reached |= {target for page in reached for target in links[page]}
    return reached


# %% tags=["check"]
ring = {"P": "QR", "Q": "RP", "R": "S", "S": "T", "T": "P"}
check(
    lambda: (
        [within(ring, "P", depth) for depth in (0, 1, 2, 9)] == [set("P"), set("PQR"), set("PQRS"), set(ring)]
        and within(links, "B", 1) == set("BEFG")
    ),
    "像广度优先那样一层一层地扩大。起点自己也算。",
)

# %% [markdown]
# ### 练习 3　设计一个布隆过滤器
#
# 选好 `bits` 和 `k`，用第 6 节的 `Bloom` 做一个 `my_filter`，记下 `visited` 里的全部网址。
# 要求它的 `array` 不超过 40 000 字节，对 `fresh` 的误判率低于 0.2%。

# %% tags=["exercise"]
my_filter = None

# %% tags=["solution"]
my_filter = Bloom(bits=40_000 * 8, k=8)
for url in visited:
    my_filter.add(url)

# %% tags=["check"]
check(
    lambda: (
        len(my_filter.array) <= 40_000
        and all(url in my_filter for url in visited)
        and sum(url in my_filter for url in fresh) / len(fresh) < 0.002
    ),
    "一个字节有 8 个比特。多试几个 k，别忘了把网址加进去。",
)

# %% [markdown]
# # 第 1 课　数据采集与预处理概览
#
# **学完这一课，你能够：**
#
# - 说出数据从网页到图表要经过的五步，并亲手走一遍；
# - 区分通用、聚焦、增量式和深层网络四类爬虫；
# - 读懂 robots.txt，有礼貌地采集；
# - 判断 Flume、Fluentd、Logstash、Splunk 和 Kettle 各用在哪一步。
#
# 下面的单元格在你的电脑上启动几个**练习站点**。它们仿照真实网站的结构，数据全是虚构的，不需要联网。
#
# 按 Shift+Enter 从上到下逐格运行。练习站点随内核一起结束，所以重新打开笔记本或重启内核之后，要从这一格重新运行。

# %%
import matplotlib.pyplot as plt
import pandas as pd
import requests

import shisui
from shisui.course import check, setup

site = setup()
top250 = site.url("movie.douban.com", "/top250")
print("用浏览器打开看看：", top250)
print("本课产生的文件在：", site.folder)

# %% [markdown]
# ## 1. 从网页到图表
#
# 网页是排给人看的，分析要的却是一张整齐的表。两者之间隔着五步，前一步的错误会一路带到最后。

# %%
stages = {
    "采集": "网址 → 网页",
    "解析": "网页 → 记录",
    "预处理": "文字 → 数值",
    "存储": "记录 → 文件",
    "分析": "表格 → 结论",
}
_, ax = plt.subplots(figsize=(9, 1.4))
box = {"boxstyle": "round,pad=0.6", "facecolor": "#dbe9f6", "edgecolor": "#3b75af"}
for x, (stage, change) in enumerate(stages.items()):
    ax.text(x, 0, f"{stage}\n{change}", ha="center", va="center", bbox=box)
    if x:
        ax.annotate("", (x - 0.38, 0), (x - 0.62, 0), arrowprops={"arrowstyle": "->"})
ax.set(xlim=(-0.5, 4.5), ylim=(-1, 1))
ax.axis("off")
plt.show()

# %% [markdown]
# 先手工走一遍前四步。现在只需看清每一步做了什么，写法留到第 2 课。

# %%
from bs4 import BeautifulSoup

html = requests.get(top250, timeout=10).text  # 采集
items = BeautifulSoup(html, "lxml").select("div.item")  # 解析
first_page = pd.DataFrame(
    {"title": item.select_one(".title").text, "rating": item.select_one(".rating_num").text} for item in items
)
first_page["rating"] = first_page["rating"].astype(float)  # 预处理
first_page.to_csv("first_page.csv", index=False, encoding="utf-8-sig")  # 存储
first_page.head(3)

# %% [markdown]
# 这只是十页中的一页。翻页、限速、重试、核对总数，Shisui 都包在一行里；`practice=True` 表示使用练习站点。
# 红底的英文是进度和小结，不是报错：`Complete` 表示采全了，`invented` 提醒你数据是虚构的。

# %%
films = shisui.scrape("douban.top250", practice=True)

decades = (films["year"] // 10 * 10).value_counts().sort_index()  # 分析
ax = decades.plot.bar(figsize=(7, 3), rot=0, title="各年代的上榜影片（练习数据）", xlabel="年代", ylabel="影片数")
ax.bar_label(ax.containers[0])
ax.margins(y=0.15)
plt.show()

# %% [markdown]
# ## 2. 四类爬虫
#
# 爬虫的核心是一个循环：从队列里取出一个网址，下载，找出页面上的新网址，放回队列。
# 四类爬虫的区别在于**取哪些**和**何时取**。
#
# | 类型 | 做法 | 例子 | 在 Shisui 中 |
# |---|---|---|---|
# | 通用爬虫 | 见到链接就跟，求覆盖面 | 搜索引擎 | `shisui crawl 网址` |
# | 聚焦爬虫 | 先给链接打分，只跟与主题相关的 | 只收集某个行业的新闻 | 加上 `--topic` |
# | 增量式爬虫 | 记住上次的结果，只处理新增和变化 | 每天更新房价 | 加上 `--incremental` |
# | 深层网络爬虫 | 填表、登录，取得链接到不了的内容 | 站内检索的结果 | 第 3 课；`shisui login` |
#
# 从同一个首页出发，都只许取两页。通用爬虫跟了最先见到的链接，聚焦爬虫直奔主题：

# %%
front = site.url("movie.douban.com")
budget = {"urls": [front], "limit": 2, "concurrency": 1, "mode": "http"}
general = shisui.scrape("crawl", **budget, db="general.db")
focused = shisui.scrape("crawl", **budget, db="focused.db", topic="喜剧")
pd.DataFrame({"通用爬虫": general["title"], "聚焦爬虫（主题：喜剧）": focused["title"]})

# %% [markdown]
# 增量式爬虫第二次来访时，知道页面没有变：

# %%
for visit in (1, 2):
    pages = shisui.scrape("crawl", urls=[top250], depth=0, mode="http", db="daily.db", incremental=True)
    print(f"第 {visit} 次：", pages["change"].tolist())

# %% [markdown]
# ## 3. robots.txt 与礼貌
#
# 网站在根目录的 `robots.txt` 里说明哪些路径不欢迎爬虫。`User-agent` 指规则写给谁，`Disallow` 后面是路径的**开头**，
# `#` 之后是注释。它不是一把锁，要靠爬虫自觉遵守；它没有禁止，也不等于你获得了使用数据的授权。

# %%
from urllib.robotparser import RobotFileParser

robots_text = requests.get(site.url("movie.douban.com", "/robots.txt"), timeout=10).text
print(robots_text)

robots = RobotFileParser()
robots.parse(robots_text.splitlines())
for path in ("/top250", "/j/chart/top_list"):
    print(path, "允许" if robots.can_fetch("CourseBot", path) else "禁止")

# %% [markdown]
# 除了 robots.txt，还有几条规矩：
#
# 1. **放慢。** 对同一个网站，两次请求至少隔一秒；网站写了 `Crawl-delay` 就照办。
# 2. **少取。** 只取需要的页面，把网页存下来，调试解析代码时不必再下载。
# 3. **被拒绝就停。** 403、429 和验证码都是网站在说“不”，不要设法绕过。
# 4. **守法。** 先读服务条款，不收集个人信息，不转发受版权保护的内容。
#
# Shisui 默认遵守 robots.txt 并限速。
# 但全班共用一个出口地址时，网站看到的是**一位**特别心急的访客，所以课上只用练习站点。
#
# ## 4. 网页以外的数据
#
# 企业的数据更多来自日志和业务数据库。它们有各自的工具，但走的还是那五步。
#
# | 工具 | 擅长的步骤 | 典型用法 |
# |---|---|---|
# | Flume | 采集 | 经 Source、Channel、Sink 三段，把大量日志送进 Hadoop |
# | Fluentd | 采集、解析 | 把各处的日志统一成带标签的记录再分发，常见于容器集群 |
# | Logstash | 采集、解析、预处理 | 经 input、filter、output 三段，把日志整理后送进 Elasticsearch |
# | Splunk | 从采集到分析 | 商业平台，为机器数据建索引，提供检索、仪表盘和告警 |
# | Kettle | 预处理、存储 | 用图形界面编排抽取、转换、加载（ETL），在数据库和文件之间搬运表格 |
#
# 日志工具的“解析”，就是把一行文字变成一条记录：

# %%
import re

line = '192.0.2.7 [08/Mar/2026:10:15:32] "GET /top250" 200'
re.match(r'(?P<ip>\S+) \[(?P<time>.+?)\] "(?P<method>\w+) (?P<path>\S+)" (?P<status>\d+)', line).groupdict()

# %% [markdown]
# ## 练习
#
# 把答案写进每题的第一个单元格，再运行下面的自检。
#
# ### 练习 1　按规则筛选
#
# 写一个函数 `allowed(paths)`：按练习站点的 robots.txt，返回其中允许 `CourseBot` 访问的路径，顺序不变。


# %% tags=["exercise"]
def allowed(paths):
    return None


# %% tags=["solution"]
def allowed(paths):
    return [path for path in paths if robots.can_fetch("CourseBot", path)]


# %% tags=["check"]
check(
    lambda: (
        allowed(["/top250", "/j/x", "/search?q=1", "/jobs", "/new_subject/7", "/chart"])
        == ["/top250", "/jobs", "/chart"]
        and allowed(["/subject_search", "/subject/1/"]) == ["/subject/1/"]
    ),
    "第 3 节的 robots 能判断一个路径，对每个路径都问它一次。",
)

# %% [markdown]
# ### 练习 2　要等多久
#
# 写一个函数 `waiting(rows, per_page, delay)`：采集 `rows` 条记录（至少一条），每页 `per_page` 条，
# 相邻两次请求之间等 `delay` 秒，返回一共要等的秒数。


# %% tags=["exercise"]
def waiting(rows, per_page, delay):
    return None


# %% tags=["solution"]
import math


def waiting(rows, per_page, delay):
    return (math.ceil(rows / per_page) - 1) * delay


# %% tags=["check"]
check(
    lambda: [waiting(250, 25, 5), waiting(251, 25, 2), waiting(7, 20, 3)] == [45, 20, 0],
    "不满一页也要请求一次；第一次请求之前不用等。",
)

# %% [markdown]
# ### 练习 3　自己做增量
#
# `old` 和 `new` 是两次采集的结果，都是“网址 → 正文”的字典。写一个函数 `to_update(old, new)`，
# 返回新出现或正文有变化的网址组成的**集合**。


# %% tags=["exercise"]
def to_update(old, new):
    return None


# %% tags=["solution"]
def to_update(old, new):
    return {url for url, text in new.items() if old.get(url) != text}


# %% tags=["check"]
check(
    lambda: (
        to_update({"/a": "甲", "/b": "乙", "/c": "丙"}, {"/a": "甲", "/b": "丁", "/d": "丙"}) == {"/b", "/d"}
        and to_update({"/a": "甲"}, {"/a": "甲"}) == set()
    ),
    "逐个查看 new 里的网址，想一想它在 old 里有哪几种情况。消失的网址不算。",
)

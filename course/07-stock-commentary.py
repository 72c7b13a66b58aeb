# %% [markdown]
# # 第 7 课　案例：每日股评
#
# **学完这一课，你能够：**
#
# - 写一个 Scrapy 爬虫，用下载器中间件把网页交给 Selenium 渲染；
# - 每天只采新文章，并排除转载；
# - 用词典给标题的情绪打分，画出每日走势，并说出这种办法的局限。
#
# 练习网站仿照了东方财富的栏目，文章和公司**全部是虚构的**，每天都有新的。本课的任何结果都不是投资建议。
# 它在北京时间零点一次放出全天的文章，所以今天的发布时间可能比现在还晚。

# %%
import subprocess
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd

import shisui
from shisui.course import check, setup

site = setup()
column = site.url("finance.eastmoney.com", "/a/cgspl.html")
print("用浏览器打开看看：", column)

# %% [markdown]
# ## 1. Scrapy 加 Selenium
#
# Scrapy 把爬虫拆成几个部件，一个请求依次经过它们：
#
# | 部件 | 职责 | 本课由谁来做 |
# |---|---|---|
# | 调度器 | 排队、去重 | Scrapy |
# | 下载器中间件 | 在下载之前拦截请求 | Scrapy 先查 robots.txt，我们再交给浏览器 |
# | 爬虫（Spider） | 从响应里取出数据和新的请求 | 我们，解析借用 Shisui |
# | 导出 | 保存数据 | Scrapy 的 `-O` 选项 |
#
# 这个栏目的列表是脚本画出来的，而 Scrapy 不运行脚本。中间件的 `process_request` 如果返回一个响应，
# Scrapy 就不再自己下载；返回 `None` 则照常下载，robots.txt 走的就是这条路。
#
# Shisui 的解析器只要一个 `Page`（网址和文本），不管网页是谁取来的，所以可以直接拿来用。

# %%
SPIDER = '''
import time

import scrapy
from scrapy.http import HtmlResponse
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait

from scrapers.stock.commentary import Commentary
from shisui import Page
from shisui.course import selenium_driver


class SeleniumMiddleware:
    """用同一个浏览器渲染带有 wait_for 的请求。"""

    @classmethod
    def from_crawler(cls, crawler):
        middleware = cls()
        middleware.delay = crawler.settings.getfloat("DOWNLOAD_DELAY")
        middleware.driver = selenium_driver()
        crawler.signals.connect(middleware.close, scrapy.signals.spider_closed)
        return middleware

    def process_request(self, request, spider=None):  # Scrapy 2.13 会传入 spider
        selector = request.meta.get("wait_for")
        if selector is None:
            return None
        time.sleep(self.delay)  # 绕过了 Scrapy 的下载器，也就绕过了它的限速
        self.driver.get(request.url)
        wait = WebDriverWait(self.driver, timeout=10, poll_frequency=0.05)
        wait.until(lambda driver: driver.find_elements(By.CSS_SELECTOR, selector))
        return HtmlResponse(self.driver.current_url, body=self.driver.page_source, encoding="utf-8")

    def close(self):
        self.driver.quit()


class CommentarySpider(scrapy.Spider):
    name = "commentary"
    allowed_domains = ["127.0.0.1"]
    custom_settings = {
        "DOWNLOADER_MIDDLEWARES": {SeleniumMiddleware: 800},  # robots.txt 的中间件是 100，排在前面
        "ROBOTSTXT_OBEY": True,
        "TELNETCONSOLE_ENABLED": False,  # 这两个调试入口默认会监听端口，用不着就关掉
        "REMOTE_CONTROL_ENABLED": False,
        "DOWNLOAD_DELAY": 0.1,
        "DEPTH_LIMIT": 2,  # 第一页，再往后翻两页
        "FEED_EXPORT_ENCODING": "utf-8",
    }
    rendered = {"wait_for": "#newsListContent > li"}

    async def start(self):
        yield scrapy.Request(self.url, meta=self.rendered)

    def parse(self, response):
        for found in Commentary().parse(Page(response.url, response.text)):
            if isinstance(found, dict):
                yield found
            else:
                self.logger.warning("这一条不是文章：%s", found)
        yield from response.follow_all(css="#pagerNoDiv a.next[href]", meta=self.rendered)
'''
spider = Path("commentary_spider.py")
spider.write_text(SPIDER, encoding="utf-8")
print("已写入", spider.resolve())

# %% [markdown]
# Scrapy 的事件循环在一个进程里只能启动一次，还会与 Jupyter 的冲突，所以另开一个进程来运行。
# 这相当于在终端输入 `scrapy runspider commentary_spider.py -a url=… -O articles.jsonl`。下面只显示日志里的几项统计。

# %%
command = [sys.executable, "-X", "utf8", "-m", "scrapy", "runspider", spider]
command += ["-a", f"url={column}", "-O", "articles.jsonl", "-L", "INFO"]
run = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", timeout=180)
if run.returncode or "] ERROR: " in run.stderr:
    raise RuntimeError(run.stderr)
for line in run.stderr.splitlines():
    if any(word in line for word in ("'robotstxt/", "'item_scraped_count", "'finish_reason'")):
        print(line)

crawled = pd.read_json("articles.jsonl", lines=True, dtype={"article_id": str}, encoding="utf-8")
crawled[["article_id", "published_at", "title"]].head()

# %% [markdown]
# 统计里的 404 是 robots.txt：这个网站没有它，也就没有声明限制。
# 另外，Selenium 的调用是阻塞的，这个爬虫一次只能渲染一页。
#
# ## 2. 一行采集，每天增量
#
# Shisui 会翻完整个栏目，并按 `article_id` 存进数据库，重复运行不会存两份。

# %%
articles = shisui.scrape("stock.commentary", practice=True)
print(f"Scrapy 采到的 {len(crawled)} 篇里，有 {crawled['article_id'].isin(articles['article_id']).sum()} 篇也在这里")

# %% [markdown]
# 以后每天加上 `since="last"`，读到库里最新的那一天就停。把对应的命令 `shisui stock commentary --since last`
# 交给 cron 或 Windows 的任务计划程序，就是一个每日任务（在练习网站上再加 `--practice`）。
#
# 同一篇文章常被转载，换了编号，内容几乎不变。Shisui 用 `duplicate_of` 指出它像哪一篇。统计情绪时，一篇只该算一次。

# %%
originals = articles[articles["duplicate_of"].isna()]
print(f"共 {len(articles)} 篇，其中转载 {len(articles) - len(originals)} 篇")

# %% [markdown]
# ## 3. 给标题打分
#
# 最简单的办法是数词：好词加一分，坏词减一分。拿它和 `shisui.sentiment`（-1 到 1）比一比：

# %%
WEIGHTS = {"上涨": 1, "大涨": 1, "看好": 1, "反弹": 1, "下跌": -1, "亏损": -1, "风险": -1}


def count_words(title):
    return sum(weight * title.count(word) for word, weight in WEIGHTS.items())


examples = pd.Series(["沪指放量大涨", "机构不看好后市", "亏损大幅收窄", "周三召开股东大会"])
pd.DataFrame(
    {
        "标题": examples,
        "数词": examples.map(count_words),
        "Shisui": shisui.sentiment(examples).round(2),
        "依据": examples.map(shisui.sentiment_words),
    }
)

# %% [markdown]
# 只数词，会把“不看好”和“亏损收窄”读反。Shisui 用的也是词典（由模型标注），但多了否定、程度和搭配的规则。
# 它仍然读不懂反问和多数反话，所以要看许多标题的平均，别太相信单独的一条。
#
# ## 4. 每日情绪
#
# 按天求平均。标题不足三条的日子，均值太不稳定，留空不画。

# %%
scored = originals.assign(mood=shisui.sentiment(originals["title"]))
daily = scored.set_index("published_at")["mood"].resample("D").agg(["mean", "size"])
days = daily.index.strftime("%m-%d")
mood = daily["mean"].where(daily["size"] >= 3)

figure, (top, bottom) = plt.subplots(2, figsize=(9, 4.5), sharex=True, height_ratios=[2, 1], layout="constrained")
top.bar(days, mood, color=["crimson" if value > 0 else "seagreen" for value in mood])
top.axhline(0, color="grey", linewidth=0.8)
top.set(title="股评标题的每日情绪（红为乐观，绿为悲观；虚构数据）", ylabel="平均分")
bottom.bar(days, daily["size"], color="grey")
bottom.set(ylabel="篇数")
bottom.tick_params(axis="x", rotation=60)
plt.show()

# %% [markdown]
# 股评多半是在描述已经发生的涨跌。即使情绪与行情同步，也不说明它能预测明天。完整的报告同样只要一行：

# %%
shisui.report(articles, out="report", lang="zh")

# %% [markdown]
# ## 练习
#
# ### 练习 1　写一个条目管道
#
# Scrapy 把每条数据交给条目管道的 `process_item`：返回它就是保留，抛出 `DropItem` 就是丢弃。
# 补全下面的类，丢弃 `title` 已经出现过的条目。每个管道对象各记各的。

# %%
from scrapy.exceptions import DropItem


# %% tags=["exercise"]
class UniqueTitles:
    def process_item(self, item):
        return item


# %% tags=["solution"]
class UniqueTitles:
    def __init__(self):
        self.seen = set()

    def process_item(self, item):
        if item["title"] in self.seen:
            raise DropItem("标题重复")
        self.seen.add(item["title"])
        return item


# %% tags=["check"]
def kept_by(pipeline):
    for number, title in enumerate("甲乙甲丙乙"):
        try:
            yield pipeline.process_item({"article_id": number, "title": title})["article_id"]
        except DropItem:
            continue


check(
    lambda: list(kept_by(UniqueTitles())) == list(kept_by(UniqueTitles())) == [0, 1, 3],
    "在 __init__ 里准备一个集合，记下见过的标题。",
)

# %% [markdown]
# ### 练习 2　认出否定
#
# 改进 `count_words`，写成 `count_with_negation(title)`：
# `WEIGHTS` 里的词如果紧跟在“不”或“未”后面，这一次的分数就反过来。


# %% tags=["exercise"]
def count_with_negation(title):
    return count_words(title)


# %% tags=["solution"]
import re


def count_with_negation(title):
    found = re.findall(f"([不未]?)({'|'.join(WEIGHTS)})", title)
    return sum(-WEIGHTS[word] if negation else WEIGHTS[word] for negation, word in found)


# %% tags=["check"]
cases = {"不看好后市": -1, "并未下跌，午后反弹": 2, "不少个股上涨": 1, "有人看好，有人不看好": 0, "今日休市": 0}
check(
    lambda: all(count_with_negation(title) == score for title, score in cases.items()),
    "要看每一次出现的前一个字，而不是整句里有没有“不”。正则表达式很合适。",
)

# %% [markdown]
# ### 练习 3　哪家媒体最乐观
#
# 写一个函数 `optimism(table)`：对像 `scored` 这样的表，求每个 `source` 的标题中 `mood` 大于 0 的比例，返回 Series。
# 没有来源的文章归入“未知”，不要丢掉。


# %% tags=["exercise"]
def optimism(table):
    return None


# %% tags=["solution"]
def optimism(table):
    return (table["mood"] > 0).groupby(table["source"].fillna("未知")).mean()


# %% tags=["check"]
few = pd.DataFrame({"source": ["甲", "甲", "乙", None, "甲", "甲"], "mood": [0.8, 0, -0.2, 0.4, -0.5, -0.1]})
check(
    lambda: optimism(few).to_dict() == {"甲": 0.25, "乙": 0, "未知": 1},
    "布尔值的平均就是比例。groupby 默认会丢掉键缺失的行。",
)

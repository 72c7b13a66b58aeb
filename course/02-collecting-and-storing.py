# %% [markdown]
# # 第 2 课　采集与存储
#
# **学完这一课，你能够：**
#
# - 读懂一次 HTTP 请求和响应，用 urllib 和 requests 下载网页，并通过代理访问；
# - 说出乱码的成因；
# - 用正则表达式、Beautiful Soup、CSS 选择器和 XPath 取出数据；
# - 把记录存成 JSON、CSV，或者写入 MySQL。

# %%
from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd

import shisui
from shisui.course import check, setup

site = setup()
top250 = site.url("movie.douban.com", "/top250")
print("用浏览器打开，按 F12 对照着看：", top250)

# %% [markdown]
# ## 1. HTTP
#
# HTTP 是一问一答。请求的第一行是方法和路径，响应的第一行是状态码；两者后面都跟着若干行**头部**、一个空行和**正文**。
# 它只是文字，不用任何 HTTP 库也能发：

# %%
import socket
from urllib.parse import urlsplit

address = urlsplit(top250)
question = f"GET /top250 HTTP/1.1\r\nHost: {address.netloc}\r\nConnection: close\r\n\r\n"
with socket.create_connection((address.hostname, address.port), timeout=10) as connection:
    connection.sendall(question.encode("ascii"))
    head, _, body = connection.makefile("rb").read().partition(b"\r\n\r\n")
print(question + head.decode("ascii"))
print("\n正文的开头：", body[:36])

# %% [markdown]
# | 状态码 | 含义 | 爬虫该怎么办 |
# |---|---|---|
# | 200 | 成功 | 解析，但要确认它不是一张验证页 |
# | 301、302 | 换了地址 | 跟随 `Location` 头 |
# | 403、429 | 拒绝访问、请求太多 | 停下或放慢 |
# | 404 | 没有这个页面 | 记下来，不必重试 |
# | 500、503 | 服务器出错 | 过一会儿再试，限定次数 |
#
# ## 2. urllib 与 requests
#
# `urllib` 是标准库。查询参数要自己拼，得到的字节要自己解码。

# %%
from urllib.parse import urlencode
from urllib.request import Request, urlopen

headers = {"User-Agent": "CourseBot/1.0"}
with urlopen(Request(f"{top250}?{urlencode({'start': 25})}", headers=headers), timeout=10) as reply:
    print(reply.status, reply.url, len(reply.read().decode("utf-8")), "个字符")

# %% [markdown]
# `requests` 替你做这些事，它的 `Session` 还会复用连接、记住 Cookie。
# 有两件事它不会主动做：不写 `timeout` 就可能永远等下去；不调用 `raise_for_status()`，404 也不报错。

# %%
import requests

session = requests.Session()
session.headers.update(headers)
reply = session.get(top250, params={"start": 0}, timeout=10)
reply.raise_for_status()
html = reply.text
print(reply.status_code, reply.url, reply.headers["Content-Type"])
print("不存在的页面：", session.get(site.url("movie.douban.com", "/nothing"), timeout=10).status_code)

# %% [markdown]
# ## 3. 代理
#
# 代理替你把请求转给网站，校园网和公司内网常常必须经过它。它能看到未加密的全部内容，所以不要用来历不明的代理，
# 也不要用换代理的办法绕过网站的拒绝。下面在本机搭一个最小的代理，它只转发到练习站点：

# %%
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

relayed = []


class Relay(BaseHTTPRequestHandler):
    def do_GET(self):
        if not self.path.startswith(site.url("movie.douban.com")):
            self.send_error(403)
            return
        relayed.append(self.requestline)
        answer = requests.get(self.path, timeout=10)
        self.send_response(answer.status_code)
        self.send_header("Content-Type", answer.headers["Content-Type"])
        self.end_headers()
        self.wfile.write(answer.content)

    def log_message(self, *_):
        """不打印访问日志。"""


with HTTPServer(("127.0.0.1", 0), Relay) as proxy, requests.Session() as proxied:
    Thread(target=proxy.handle_request, daemon=True).start()
    proxied.trust_env = False  # 不理会系统的代理设置
    through = proxied.get(top250, proxies={"http": f"http://127.0.0.1:{proxy.server_port}"}, timeout=10)
print("代理收到的是完整的网址：", relayed)
print("内容与直接访问相同：", through.text == html)

# %% [markdown]
# ## 4. 编码
#
# 网络上传的是字节。同样的汉字，UTF-8 和 GBK 写出的字节不同；用错了编码去读，就成了乱码。

# %%
for encoding in ("utf-8", "gbk"):
    print(f"{encoding:6}", "电影".encode(encoding).hex(" "))
print("把 UTF-8 当作 GBK 读：", "电影".encode().decode("gbk"))
print("把 GBK 当作 Latin-1 读：", "电影".encode("gbk").decode("latin-1"))

# %% [markdown]
# 网页的编码写在 `Content-Type` 头或 `<meta charset>` 里。头部没写时，requests 会把网页当作 Latin-1，
# 这时先设置 `reply.encoding` 再读 `reply.text`。自称 GB2312 或 GBK 的网页，用范围更大的 `gb18030` 来读更稳妥。
#
# ## 5. 四种取数据的方法
#
# **正则表达式**只看文字，不懂标签的嵌套，适合从一小段文字里取数。
# `\d+` 是一串数字，`.*?` 是尽量短的任意文字，括号圈出要的部分。

# %%
import re

by_regex = re.findall(r'<span class="rating_num".*?>(.*?)</span>', html)
print(by_regex[:5])
print(re.findall(r"(\d+)人评价", html)[:5])

# %% [markdown]
# 其余三种都先把网页读成一棵**树**。**Beautiful Soup** 用 `find` 和 `find_all` 按标签和属性查找；
# **CSS 选择器**和 **XPath** 用一个字符串描述位置。
#
# | 要找的 | CSS | XPath |
# |---|---|---|
# | class 为 item 的 div | `div.item` | `//div[@class="item"]` |
# | li 的直接子元素 div | `li > div` | `//li/div` |
# | 有 href 属性的链接 | `a[href]` | `//a[@href]` |
# | 含某段文字的 span | 标准 CSS 做不到 | `//span[contains(text(), "人评价")]` |

# %%
import lxml.html
from bs4 import BeautifulSoup

soup = BeautifulSoup(html, "lxml")
by_find = [span.text for span in soup.find_all("span", class_="rating_num")]
by_css = [span.text for span in soup.select("div.item span.rating_num")]
by_xpath = lxml.html.fromstring(html).xpath('//div[@class="item"]//span[@class="rating_num"]/text()')
print(len(by_css), "个评分；四种方法结果一致：", by_regex == by_find == by_css == by_xpath)

# %% [markdown]
# 取多个字段时，**先找到每条记录，再在记录里面找字段**。
# 如果各取一列再拼起来，只要有一部影片缺了一句话简评，后面的就全错位了。
# 翻页则跟着“后页”链接走，直到没有为止。

# %%
import time
from urllib.parse import urljoin


def read_film(item):
    quote = item.select_one(".quote")
    return {
        "rank": int(item.em.text),
        "title": item.select_one(".title").text,
        "rating": float(item.select_one(".rating_num").text),
        "votes": int(re.search(r"(\d+)人评价", item.text)[1]),
        "quote": quote.text if quote else None,
    }


rows, url = [], top250
while url:
    reply = session.get(url, timeout=10)
    reply.raise_for_status()
    page = BeautifulSoup(reply.text, "lxml")
    rows += [read_film(item) for item in page.select("div.item")]
    link = page.select_one(".next a")
    url = urljoin(url, link["href"]) if link else None
    time.sleep(0.02)  # 对真实网站至少要等 1 秒

films = pd.DataFrame(rows)
print(len(films), "部影片，其中", films["quote"].isna().sum(), "部没有一句话简评")
ax = films.assign(votes=films["votes"] / 10_000).plot.scatter("votes", "rating", figsize=(7, 3.5), alpha=0.5)
ax.set(title="评价人数与评分（练习数据）", xlabel="评价人数（万）", ylabel="评分")
plt.show()

# %% [markdown]
# ## 6. JSON 与 CSV
#
# **JSON** 能嵌套，分得清数字、文字和空值。`ensure_ascii=False` 让汉字保持原样。
# **CSV** 只有行和列，读回来全是文字。给 Excel 看的 CSV 要用 `utf-8-sig`，否则中文 Windows 上的 Excel 会当作 GBK 打开。

# %%
import csv
import json

Path("films.json").write_text(json.dumps(rows, ensure_ascii=False, indent=2), encoding="utf-8")
with Path("films.csv").open("w", encoding="utf-8-sig", newline="") as file:
    writer = csv.DictWriter(file, fieldnames=list(rows[0]))
    writer.writeheader()
    writer.writerows(rows)

print("JSON：", json.loads(Path("films.json").read_text(encoding="utf-8"))[0])
with Path("films.csv").open(encoding="utf-8-sig", newline="") as file:
    print("CSV： ", next(csv.DictReader(file)))

# %% [markdown]
# ## 7. MySQL
#
# 数据要天天追加、多人查询时，就该进数据库。记住三点：字符集用 `utf8mb4`；设主键，重复运行才不会多出记录；
# 值一律通过 `%s` 占位符传入，**不要把网页上的文字拼进 SQL**。
#
# 这一节需要一台服务器。把地址填进 `MYSQL`，或者写进环境变量 `SHISUI_COURSE_MYSQL`，
# 形如 `mysql://用户:密码@localhost:3306/数据库`，数据库要事先建好。填了密码的笔记本不要发给别人。

# %%
import os
from urllib.parse import unquote

import pymysql

MYSQL = os.environ.get("SHISUI_COURSE_MYSQL", "")

if MYSQL:
    server = urlsplit(MYSQL)
    database = pymysql.connect(
        host=server.hostname,
        port=server.port or 3306,
        user=unquote(server.username or ""),
        password=unquote(server.password or ""),
        database=server.path.lstrip("/"),
        charset="utf8mb4",
    )
    with database, database.cursor() as cursor:
        cursor.execute(
            "CREATE TABLE IF NOT EXISTS lesson2_films"
            " (`rank` INT PRIMARY KEY, title VARCHAR(200), rating DOUBLE) CHARACTER SET utf8mb4"
        )
        cursor.executemany(
            "REPLACE INTO lesson2_films VALUES (%s, %s, %s)",
            [(row["rank"], row["title"], row["rating"]) for row in rows],
        )
        database.commit()
        cursor.execute("SELECT COUNT(*), MAX(rating) FROM lesson2_films")
        print("表里的行数和最高分：", cursor.fetchone())
else:
    print("没有给出 MySQL 地址，跳过这一节。")

# %% [markdown]
# ## 8. 用 Shisui 一行完成
#
# `to` 里的扩展名或地址决定存成什么。需要代理时加上 `proxy="http://主机:端口"`。

# %%
targets = ["top250.csv", "top250.json"] + ([MYSQL] if MYSQL else [])
table = shisui.scrape("douban.top250", practice=True, to=targets)
print("与手工采集的片名一致：", table["title"].tolist() == films["title"].tolist())
table[["rank", "title", "year", "genres", "rating", "votes"]].head(3)

# %% [markdown]
# ## 练习
#
# ### 练习 1　从网址里取编号
#
# 影片的网址形如 `https://movie.douban.com/subject/1292052/`。
# 写一个函数 `film_ids(html)`，找出网页里每个 `div.item` 的影片编号（字符串），按顺序返回列表，每部影片一个。


# %% tags=["exercise"]
def film_ids(html):
    return None


# %% tags=["solution"]
def film_ids(html):
    items = BeautifulSoup(html, "lxml").select("div.item")
    return [re.search(r"/subject/(\d+)/", item.a["href"])[1] for item in items]


# %% tags=["check"]
second_page = session.get(top250, params={"start": 25}, timeout=10).text
check(
    lambda: film_ids(html) + film_ids(second_page) == table["subject_id"].head(50).tolist(),
    "每部影片有两个链接，只取一个。先选出记录，再对 href 用正则表达式。",
)

# %% [markdown]
# ### 练习 2　修复乱码
#
# 一个 GBK 网页被当作 Latin-1 读了，“电影”成了 `µçÓ°`。写一个函数 `repair(text)`，还原这一类乱码。


# %% tags=["exercise"]
def repair(text):
    return None


# %% tags=["solution"]
def repair(text):
    return text.encode("latin-1").decode("gb18030")


# %% tags=["check"]
check(
    lambda: [repair("Êý¾Ý²É¼¯"), repair("Top 250 µçÓ°")] == ["数据采集", "Top 250 电影"],
    "先把走错的那一步倒回去，得到原来的字节。",
)

# %% [markdown]
# ### 练习 3　存给 Excel 看
#
# 把 `rows` 里评分不低于 9.0 的影片按原来的顺序写入 `best.csv`。
# 只要 `title` 和 `rating` 两列，带表头，用 Excel 打开不能乱码。

# %% tags=["exercise"]
best = Path("best.csv")

# %% tags=["solution"]
best = Path("best.csv")
films.loc[films["rating"] >= 9.0, ["title", "rating"]].to_csv(best, index=False, encoding="utf-8-sig")

# %% tags=["check"]
check(
    lambda: (
        Path("best.csv").read_bytes().startswith(b"\xef\xbb\xbftitle,rating")
        and pd.read_csv("best.csv").to_numpy().tolist()
        == [[row["title"], row["rating"]] for row in rows if row["rating"] >= 9]
    ),
    "检查三件事：编码，有没有多出一列行号，正好 9.0 分的影片在不在。",
)

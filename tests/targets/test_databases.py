import sqlite3
import sys
import threading
import time
from contextlib import closing
from pathlib import Path

import pandas as pd
import pymongo
import pymysql
import pytest

import shisui
from benchmarks.servers import free_port
from scrapers.errors import IncompleteError, InputError
from scrapers.storage.dataset import Dataset
from scrapers.storage.schema import Column, Table
from scrapers.storage.store import Store
from scrapers.storage.targets import target_for
from tests.support import printed_export

TABLE = Table("t", (Column("id"), Column("n", "int")), ("id",))


def write(address, rows, table=TABLE):
    target = target_for(address)
    target.check(table)
    target.write(Dataset(table, lambda: iter(rows)))


def rows_at(address):
    return list(target_for(address).read().rows())


@pytest.fixture
def sql(mariadb, mysql):
    def ask(*statements):
        with closing(pymysql.connect(host="127.0.0.1", port=mariadb.port, user="root", autocommit=True)) as connection:
            cursor, name = connection.cursor(), mysql.rpartition("/")[2]
            for statement in (f"CREATE DATABASE IF NOT EXISTS {name}", f"USE {name}", *statements):
                cursor.execute(statement)
            return list(cursor.fetchall())

    return ask


def test_rows_are_updated_by_key_and_new_columns_are_added(database):
    write(database, [("a", 1), ("b", 2)])
    write(database, [("b", 3, "x"), ("c", 4, None)], Table("t", (*TABLE.columns, Column("note")), ("id",)))
    write(database, [("b", 5, None)], Table("t", (*TABLE.columns, Column("note")), ("id",), kept=("note",)))
    assert rows_at(database) == [("a", 1, None), ("b", 5, "x"), ("c", 4, None)]


def test_rows_with_no_key_keep_their_repeats_and_gain_none(database):
    for _ in range(2):
        shisui.export(pd.DataFrame({"a": [1, 1, 2]}), to=f"{database}/我的表")
    assert shisui.read(database).to_dict("list") == {"a": [1, 1, 2]}


def test_keys_may_be_longer_than_an_index(database):
    long = "路" * 5000
    write(database, [("short", 0)])
    for n in (1, 2):
        write(database, [("short", n), (long + "a", n), (long + "b", n)])
    assert rows_at(database) == [("short", 2), (long + "a", 2), (long + "b", 2)]
    assert target_for(database).read().table.key == ("id",)


def test_a_scrape_fills_a_practice_table_that_is_a_source(database, command):
    for _ in range(2):
        code, message = command("douban", "top250", "--practice", "--to", f"{database}/films")
        assert code == 0 and "250 rows to practice_films" in message, message
    assert command("export", database, "--to", "a.json")[0] == 0
    assert command("export", "douban_top250", "--practice", "--to", "b.json")[0] == 0
    assert Path("a.json").read_bytes() == Path("b.json").read_bytes()


def test_another_key_is_refused(database):
    write(database, [("a", 1)])
    with pytest.raises(InputError, match=r"unique key.*untouched"):
        write(database, [("a", 2)], Table("t", TABLE.columns, ("n",)))
    assert rows_at(database) == [("a", 1)]


@pytest.mark.parametrize(
    ("columns", "words"),
    [
        ("id VARCHAR(9), n INT", "unique key is missing"),
        ("id VARCHAR(9) PRIMARY KEY, n INT", "takes different texts for equal"),
        ("id INT PRIMARY KEY, n INT", "column id is int"),
        ("id VARCHAR(9) COLLATE utf8mb4_nopad_bin PRIMARY KEY, other INT NOT NULL", "requires a column other"),
    ],
)
def test_a_table_of_another_shape_is_untouched(mysql, sql, columns, words):
    before = sql(f"CREATE TABLE t ({columns}) CHARACTER SET utf8mb4", "SHOW CREATE TABLE t")
    with pytest.raises(InputError, match=words):
        write(mysql, [("a", 1)])
    assert sql("SHOW CREATE TABLE t") == before


def test_the_password_comes_three_ways_and_goes_nowhere(mysql, sql, command, monkeypatch):
    secret, user = "p@ss/密#码", mysql[-8:]
    sql(f"CREATE USER '{user}'@'localhost' IDENTIFIED BY '{secret}'", f"GRANT ALL ON * TO '{user}'@'localhost'")
    scrape = ("douban", "top250", "--practice", "--limit", 2, "--to")
    address, results = mysql.replace("root", user), []
    results += [command(*scrape, address), command(*scrape, mysql.replace("root", f"{user}:{secret}x"))]
    results.append(command(*scrape, mysql.replace("root", f"{user}:{secret}")))
    results.append(command(*scrape, mysql.replace("mysql://root", f"mysq://{user}:{secret}")))
    with monkeypatch.context() as terminal:
        terminal.setattr(sys.stdin, "isatty", lambda: True)
        terminal.setattr("getpass.getpass", lambda _: secret)
        results.append(command(*scrape, address))
    monkeypatch.setenv("SHISUI_MYSQL_PASSWORD", secret)
    results.append(command(*scrape, address))
    assert [code for code, _ in results] == [2, 2, 0, 2, 0, 0] and "SHISUI_MYSQL_PASSWORD" in results[0][1]
    assert "p@ss" not in str(results) and b"p@ss" not in Path("shisui.db").read_bytes()


@pytest.mark.parametrize("scheme", ["mysql", "mongodb"])
def test_a_server_that_is_down_is_reported_before_any_request(command, site, scheme):
    code, message = command("crawl", site.url(), "--to", f"{scheme}://127.0.0.1:{free_port()}/d")
    assert (code, site.log) == (2, []) and "Cannot reach" in message


def test_a_server_that_dies_during_the_scrape_costs_no_row(mariadb, mysql, command, site):
    site["/"] = lambda _: (mariadb.kill(), "<title>页</title>")[1]
    code, message = command("crawl", site.url(), "--to", mysql)
    mariadb.start()
    assert code == 3 and command(*printed_export(message))[0] == 0, message
    assert shisui.read(mysql).title.tolist() == ["页"]


@pytest.fixture
def many():
    rows = [(f"{at * 7919 % 150_001:06d}", at) for at in range(150_000)]
    with Store(Path("shisui.db")) as store:
        store.ensure(TABLE)
    with closing(sqlite3.connect("shisui.db")) as connection, connection:
        connection.executemany("INSERT INTO t (id, n) VALUES (?, ?)", rows)
    return rows


def midway(sql, act):
    def watch():
        while not sql("SHOW TABLES") or not sql("SELECT 1 FROM t LIMIT 1"):
            time.sleep(0.005)
        act()

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    return watcher


def test_a_server_killed_in_mid_export_loses_and_repeats_nothing(mariadb, mysql, sql, command, many):
    watcher = midway(sql, mariadb.kill)
    code, message = command("export", "t", "--to", mysql)
    watcher.join()
    mariadb.start()
    assert code == 3 and 0 < sql("SELECT count(*) FROM t")[0][0] < len(many), message
    assert command(*printed_export(message))[0] == 0
    assert rows_at(mysql) == many


def test_a_lost_connection_is_made_again(mysql, sql, command, many):
    cut = []

    def cut_the_others():
        for (number,) in sql(
            "SELECT id FROM information_schema.processlist WHERE db = DATABASE() AND id != CONNECTION_ID()"
        ):
            cut.append(sql(f"KILL {number}"))

    watcher = midway(sql, cut_the_others)
    assert command("export", "t", "--to", mysql)[0] == 0
    watcher.join()
    assert cut and rows_at(mysql) == many


def test_a_missing_extra_names_the_command_that_adds_it(command, monkeypatch):
    monkeypatch.delitem(sys.modules, "scrapers.storage.targets.mongodb", raising=False)
    monkeypatch.setitem(sys.modules, "pymongo", None)
    code, message = command("export", "t", "--to", "mongodb://127.0.0.1/d")
    assert code == 2 and "pip install 'pymongo" in message, message


def test_other_peoples_tables_are_read_exactly(mysql, sql):
    sql(
        "CREATE TABLE t (id SERIAL PRIMARY KEY, card DECIMAL(20), big BIGINT UNSIGNED, at TIME, flag BIT(1))",
        "INSERT INTO t VALUES (1, 110101199003071234, 18446744073709551615, '19:30:00', 1)",
    )
    assert rows_at(mysql) == [(1, "110101199003071234", "18446744073709551615", "19:30:00", 1)]
    assert target_for(mysql).read().table.key == ("id",)


def test_other_peoples_collections_lose_no_row_and_gain_no_index(mongodb):
    with pymongo.MongoClient(mongodb) as client:
        theirs = client.get_default_database()
        theirs.a.create_index("e", unique=True, sparse=True)
        theirs.a.insert_many([{"e": "a"}, {"v": 2}, {"v": 3}])
        theirs.b.insert_one({"_id": 1, "v": 1})
        for _ in range(2):
            shisui.export(f"{mongodb}/a", to=f"{mongodb}/c")
            shisui.export(f"{mongodb}/b", to=f"{mongodb}/d")
        assert (theirs.c.count_documents({}), list(theirs.d.find())) == (3, [{"_id": 1, "v": 1}])
        with pytest.raises(InputError, match="unique key is missing"):
            write(f"{mongodb}/b", [("a", 1)])


def test_a_column_of_gaps_takes_its_type_later(database):
    shisui.export(pd.DataFrame({"a": [1], "b": [None]}), to=database)
    shisui.export(pd.DataFrame({"a": [1, 2], "b": [None, 0.5], "c": [None, ["x", None]]}), to=database)
    assert rows_at(database) == [(1, None, None), (2, 0.5, ["x", None])]


def test_a_source_that_dies_is_named(mariadb, mysql, sql):
    sql("CREATE TABLE t AS SELECT repeat('x', 1000) AS text FROM seq_1_to_30000")
    rows = target_for(mysql).read().rows()
    next(rows)
    mariadb.kill()
    try:
        with pytest.raises(IncompleteError, match="Cannot read"):
            list(rows)
    finally:
        mariadb.start()


@pytest.mark.parametrize(
    "address", ["mysql://u：SeCret@h/d", "jdbc:mysql://u:SeCret@h/d", "mysql//u:SeCret@h", "uu:SeCret@h/d"]
)
def test_a_mistyped_address_is_not_repeated(command, capsys, address):
    assert "SeCret" not in command("export", address, "--to", "a.csv")[1] + command("export", "t", "--to", address)[1]
    with pytest.raises(SystemExit):
        command("export", "t", "--to", "a.csv", address)
    assert "SeCret" not in capsys.readouterr().err

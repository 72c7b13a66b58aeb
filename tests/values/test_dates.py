from datetime import UTC, date, datetime, timedelta, timezone

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scrapers.values.dates import to_date, to_datetime
from scrapers.values.days import BEIJING

seeded = settings(derandomize=True, deadline=None)
DAYS = st.dates(date(1900, 1, 1), date(2100, 1, 1))
FORMS = [
    "{0.year}年{0.month}月{0.day}日 {0.hour}时{0.minute}分{0.second}秒",
    "发布于 {0.year}/{0.month}/{0.day} {0:%H:%M:%S} 北京",
    "{0:%Y.%m.%d %H：%M：%S}",
    "{0:%Y-%m-%d %H:%M:%S}",
]


@pytest.mark.parametrize(
    "text", ["2001年6月1日", "2001年6月", "2001/6/1", "2001-06", "20010601", "2001-06-01(中国大陆)", "2001-06-01 10条"]
)
def test_a_date_alone_is_midnight_in_beijing(text):
    assert to_date(text) == date(2001, 6, 1)
    assert to_datetime(text) == datetime(2001, 6, 1, tzinfo=BEIJING)


@pytest.mark.parametrize(("time", "hour"), [("下午3点", 15), ("中午12:00", 12), ("12:00 AM", 0), ("星期四 09:00", 9)])
def test_hours_of_the_day(time, hour):
    assert to_datetime(f"2024年5月23日 {time}") == datetime(2024, 5, 23, hour, tzinfo=BEIJING)


@pytest.mark.parametrize("text", [None, "", "暂无数据", "--"])
def test_no_data_is_none(text):
    assert to_date(text) is to_datetime(text) is None


@pytest.mark.parametrize("text", ["近30天内成交", "2023-02-30", "2023-01-01 25:00", "2001", "101102645950"])
def test_an_unreadable_text_is_named(text):
    with pytest.raises(ValueError, match=text):
        to_datetime(text)


@seeded
@given(DAYS, st.times(), st.sampled_from(FORMS))
def test_written_times_come_back(day, time, form):
    moment = datetime.combine(day, time.replace(microsecond=0), BEIJING)
    assert to_datetime(form.format(moment)) == moment


@seeded
@given(DAYS, st.times(), st.sampled_from([UTC, timezone(timedelta(hours=-5.5))]), st.sampled_from(["", "更新: "]))
def test_a_named_zone_is_kept(day, time, zone, label):
    moment = datetime.combine(day, time, zone)
    assert to_datetime(label + moment.isoformat()).isoformat() == moment.isoformat()

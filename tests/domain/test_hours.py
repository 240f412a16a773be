from datetime import date, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sds.domain.hours import day_in_words, read_hours

MONDAY = date(2027, 1, 4)


def week(text):
    """For each day from Monday: o if open, - if closed, ? if not known."""
    days = [read_hours(text).on(MONDAY + timedelta(days=ahead)) for ahead in range(7)]
    return "".join("?" if periods is None else "o" if periods else "-" for periods in days)


@pytest.mark.parametrize(
    "text",
    [
        "Mo-Fr 09:00-17:30; Sa 10:00-14:00",
        "Mo-Su 09:00-17:30; Sa 10:00-14:00; Su off",
        "Mon-Fri 9am-5:30pm, Sat 10am-2pm",
        "9-5.30 weekdays, Sat 10-2",
        "Mon.-Fri. 0900 \u2013 1730 | Sat. 1000 \u2013 1400",
        "Mo-Fr 9:00-5:30; Sa 10:00-2:00",
        "it opens from 9 a.m. to 5:30 p.m. from monday to friday, and from 10 to 2 p.m. on saturday",
        "9am to 5:30pm every day except Saturday when it opens from 10 till 2. Closed on Sundays.",
    ],
)
def test_the_same_week_is_read_however_it_is_written(text):
    assert week(text) == "oooooo-"
    assert read_hours(text).in_words() == (
        "Monday to Friday from 9 a.m. to 5:30 p.m., and Saturday from 10 a.m. to 2 p.m."
    )


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("Tue, Thu & Sat 10am-noon", "-o-o-o-"),
        ("every day except Monday 10-5", "-oooooo"),
        ("Closed Mondays", "-??????"),
        ("it opens on sunday from 2 to 5 p.m.", "??????o"),
        ("Mon-Fri 9-5, Sat by appointment", "ooooo??"),
        ("Mon-Fri 9-5, closed for lunch 1-2", "ooooo--"),
        ('Mo-Fr 08:00-16:00 || "on appointment"', "ooooo??"),
        ("daily 10-6 from April to October", "???????"),
        ("Nov-Mar Sa,Su 10:00-16:00; Apr-Oct 10:00-18:00", "-----oo"),
    ],
)
def test_a_day_is_closed_only_where_the_wording_settles_it(text, days):
    assert week(text) == days


@pytest.mark.parametrize(
    ("text", "moment", "is_open"),
    [
        ("Fr 20:00-04:00; Sa off", "2027-01-09 03:00", True),
        ("Fr 20:00-04:00; Sa off", "2027-01-09 04:00", False),
        ("Mon-Fri 12-2pm; Mon-Sat 6-10pm", "2027-01-04 13:00", True),
        ("Mon-Fri 12-2pm; Mon-Sat 6-10pm", "2027-01-04 15:00", False),
        ("Mo-Su 17:00+", "2027-01-04 23:00", None),
        ("Mo-Su 17:00+", "2027-01-04 12:00", False),
        ("sunrise-sunset", "2027-01-04 18:00", None),
        ("24/7", "2027-01-04 23:59", True),
    ],
)
def test_whether_it_is_open(text, moment, is_open):
    assert read_hours(text).is_open(datetime.fromisoformat(moment)) is is_open


def test_a_qualification_is_kept():
    hours = read_hours("it opens mon-fri from 09:00 a.m. to 5 p.m. except during easter term")
    assert hours.remark == "except during easter term"
    assert hours.in_words() == "Monday to Friday from 9 a.m. to 5 p.m. except during easter term"


@pytest.mark.parametrize("text", ["ring first", '"on request"', "Mo 45-99", ""])
def test_other_text_is_not_hours(text):
    assert read_hours(text) is None


WORDS = ["Mon", "Su", "-", "9", "17:30", "pm", ",", ";", "except", "closed", "May", "late", "x", "24/7", "+"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from([*WORDS, "9-5", "10:00-02:00"]), max_size=8).map(" ".join))
def test_any_text_is_either_usable_or_refused(text):
    if hours := read_hours(text):
        assert hours.is_open(datetime(2027, 1, 4, 12)) in (True, False, None)
        assert isinstance(hours.in_words(), str)


@pytest.mark.parametrize(
    ("text", "tuesday"),
    [
        ("Tu, Fr 10:00-18:00; We-Th 10:00-20:00", "from 10 a.m. to 6 p.m."),
        ("Tu-Su 11:00-14:30; 18:00-22:00", "from 11 a.m. to 2:30 p.m. and from 6 p.m. to 10 p.m."),
        ("Tu-Su 11:00-14:00; Tu-Su 18:00-22:00", "from 11 a.m. to 2 p.m. and from 6 p.m. to 10 p.m."),
        ("Mo-Su 11:00-24:00; Tu 00:00-02:00", "from 11 a.m. to midnight and from midnight to 2 a.m."),
        ("Mo-Fr 10:00-18:00; 11:00-15:00", "from 10 a.m. to 6 p.m."),
        ("Mo-Fr 8:00-19:00, Tu 08:00-21:00", "from 8 a.m. to 9 p.m."),
        ("Mo-Fr 08:00-12:00; Tu 14:00-18:00", "from 2 p.m. to 6 p.m."),
        ("Mon-Fri 9-5 (closed 1-2 for lunch)", "from 9 a.m. to 1 p.m. and from 2 p.m. to 5 p.m."),
        ("Noon - 11pm; Tue & Sat until 1am", "from noon to 1 a.m."),
        ("Tu-Su 10am-5pm, Tu until 9pm", "from 10 a.m. to 9 p.m."),
        ("Lunch 12-2.30, Dinner 6-10", "from noon to 2:30 p.m. and from 6 p.m. to 10 p.m."),
        ("Tue 12am - 11pm", "from noon to 11 p.m."),
    ],
)
def test_slips_and_shorthand_are_read_as_they_were_meant(text, tuesday):
    assert day_in_words(read_hours(text).on(date(2027, 1, 5))) == tuesday


def test_a_closed_day_has_no_exception_for_holidays():
    hours = read_hours("Mo-Fr 09:00-17:00; PH off")
    assert hours.remark_on(hours.on(date(2027, 1, 5))) == "except on public holidays"
    assert not hours.remark_on(hours.on(date(2027, 1, 9)))


@pytest.mark.parametrize("text", ["closed", "Temporarily closed", "Closed for refurbishment"])
def test_a_venue_may_have_shut(text):
    assert read_hours(text).has_shut

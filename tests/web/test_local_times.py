from datetime import UTC, datetime

from web.local_times import word_moment


def test_the_hour_that_comes_twice_says_which_it_is():
    twice = [datetime(2027, 10, 31, hour, 5, tzinfo=UTC) for hour in (0, 1)]
    assert [word_moment(moment, "Europe/Paris") for moment in twice] == [
        "Sun 31 Oct 2027, 02:05 CEST",
        "Sun 31 Oct 2027, 02:05 CET",
    ]

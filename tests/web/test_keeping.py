from random import Random

from web import keeping
from web.keeping import if_kept, kept


def test_a_value_is_worked_out_once_and_replaces_the_last():
    assert kept("a", 1, list) == []
    assert kept("a", 1, lambda: "again") == []
    assert kept("a", 2, lambda: "newer") == "newer"
    assert if_kept("a", 1) is None


def test_the_oldest_copies_give_way_and_one_too_large_is_not_kept(monkeypatch):
    monkeypatch.setattr(keeping, "MOST_BYTES", 100_000)
    for name, size in zip("abcde", (30_000, 30_000, 30_000, 30_000, 200_000), strict=True):
        assert len(kept(name, 1, lambda size=size: Random(1).randbytes(size))) == size
    assert [name for name in "abcde" if if_kept(name, 1)] == ["b", "c", "d"]

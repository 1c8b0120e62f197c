import socket

from web.cache import FailOpenCache


def test_with_no_redis_the_cache_keeps_values_and_counts_in_the_process(tmp_path):
    cache = FailOpenCache(f"unix://{tmp_path}/absent", {})

    assert cache.get("unknown") is None
    assert [cache.add("lock", True), cache.add("lock", True)] == [True, False]
    assert [cache.incr("hits"), cache.incr("hits")] == [1, 2]


def test_a_redis_that_never_answers_is_tried_once_and_then_left_alone(caplog, monkeypatch):
    monkeypatch.setattr("web.cache.REST_SECONDS", 3600)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        cache = FailOpenCache(f"redis://127.0.0.1:{silent.getsockname()[1]}/0", {})
        cache.set("name", "Karsk")

        assert cache.get("name") == "Karsk"
    assert caplog.text.count("Redis failed") == 1

"""Real processes lose a worker, Redis or the database at the worst moment."""

import json
import os
import signal
from concurrent.futures import ThreadPoolExecutor

from tests.own_servers import family


def test_a_worker_killed_in_mid_close_leaves_nothing_and_the_next_closes_once(hosted):
    hosted.reach_the_deadline()
    before = hosted.every_row()
    with hosted.journal_locked():
        hosted.start_beat()
        worker = hosted.start_worker()
        hosted.wait_for_a_half_made_change()
        for pid in family(worker.pid):
            os.kill(pid, signal.SIGKILL)
        worker.wait()
    # The row is free again only when the dead worker's transaction has ended.
    hosted.query("SELECT id FROM campaigns_campaign FOR UPDATE")
    assert hosted.every_row() == before

    hosted.start_worker(processes=2)
    hosted.wait_for_phase("combat")
    assert hosted.journalled("clock") == ["conquest"]


def test_a_close_that_loses_its_connection_is_made_by_the_next_sweep(hosted):
    hosted.reach_the_deadline()
    with hosted.journal_locked():
        hosted.start_beat()
        hosted.start_worker()
        hosted.wait_for_a_half_made_change()
        hosted.drop_the_waiting_connection()
        hosted.wait_for_a_half_made_change()
        assert hosted.query("SELECT wake_at <= now() FROM campaigns_campaign") == [True]
    hosted.wait_for_phase("combat")
    assert hosted.journalled("clock") == ["conquest"]


def test_play_goes_on_without_redis_and_the_same_worker_closes_phases_when_it_is_back(hosted):
    hosted.start_beat()
    hosted.start_worker()
    people = hosted.serve()
    hosted.wait_for_sweeps()
    assert people["A"].look().status == 200

    hosted.redis.crash()
    assert people["organiser"].move("award", to=3, points=1, reason="Painting").status == 200
    # No worker can be told of this deadline, so the next move settles it.
    hosted.reach_the_deadline()
    assert people["A"].submit("report", battle=1, result="attacker").status == 302
    assert people["B"].look().status == 200
    assert hosted.journalled("clock") == ["conquest"]
    hosted.reach_the_deadline()

    hosted.redis.start()
    hosted.wait_for_phase("conquest")
    assert hosted.journalled("clock") == ["conquest", "combat"]
    assert (hosted.journalled("award"), hosted.journalled("report")) == (["conquest"], ["combat"])
    assert hosted.query("SELECT owner FROM campaigns_sector WHERE key = '13'") == [1]


def test_a_move_that_loses_its_connection_gets_a_503_and_can_be_sent_again(hosted):
    player = hosted.serve()["C"]
    before = hosted.every_row()

    def cut_off(send):
        with ThreadPoolExecutor() as pool, hosted.journal_locked():
            reply = pool.submit(send)
            hosted.wait_for_a_half_made_change()
            hosted.drop_the_waiting_connection()
        return reply.result()

    api = cut_off(lambda: player.move("alert", key="once"))
    assert (api.status, json.loads(api.text)["code"]) == (503, "unavailable")
    page = cut_off(lambda: player.submit("alert"))
    assert (page.status, "cannot reach its database" in page.text) == (503, True)
    assert api.headers["Retry-After"] == page.headers["Retry-After"] == "5"
    assert hosted.every_row() == before

    assert [player.move("alert", key="once").status for _ in range(2)] == [200, 200]
    assert hosted.journalled("alert") == ["conquest"]


def test_a_database_crash_loses_no_acknowledged_move_and_nothing_needs_restarting(hosted):
    hosted.start_beat()
    hosted.start_worker()
    people = hosted.serve()
    hosted.wait_for_sweeps()

    def award(number):
        move = {"to": 3, "points": 1, "reason": f"Prize {number}"}
        return people["organiser"].move("award", key=str(number), **move).status

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(award, range(4))) == [200] * 4
        with hosted.journal_locked() as lock:
            under_way = pool.map(award, range(4, 8))
            hosted.wait_for_a_half_made_change()
            hosted.postgres.crash()
            lock.close()
        try:
            assert list(under_way) == [503] * 4
            assert (award(8), people["A"].look().status) == (503, 503)
        finally:
            hosted.postgres.start()
        assert len(hosted.journalled("award")) == 4
        assert list(pool.map(award, range(9))) == [200] * 9
    assert len(hosted.journalled("award")) == 9

    hosted.reach_the_deadline()
    hosted.wait_for_phase("combat")
    assert hosted.journalled("clock") == ["conquest"]

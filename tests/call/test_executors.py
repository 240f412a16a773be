from sds.audio import RATE
from sds.call.events import Stage
from sds.call.executors import Delayed, Worker


def test_a_job_can_see_that_it_is_cancelled_and_the_next_is_not():
    worker, delivered = Worker(Delayed()), []
    watched = worker.cancelled
    worker.submit(Stage.RECOGNITION, lambda: "first", delivered.append)
    worker.start_next(0)
    worker.cancel()
    worker.submit(Stage.RECOGNITION, lambda: "second", delivered.append)
    assert watched.is_set()
    assert not worker.cancelled.is_set()
    for now in (RATE, 2 * RATE):
        worker.collect(now)
        worker.start_next(now)
    assert delivered == ["second"]

import subprocess
import sys

import psutil

from tests.drivers.soundcard import wait_for

BUSY = """
import time
from sds.parallel import start_workers

with start_workers(2) as workers:
    for _ in workers.map(time.sleep, [0, 600, 600]):
        print("working", flush=True)
"""


def is_over(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_workers_end_when_their_parent_is_killed():
    with subprocess.Popen([sys.executable, "-c", BUSY], stdout=subprocess.PIPE) as parent:
        parent.stdout.readline()
        children = psutil.Process(parent.pid).children(recursive=True)
        parent.kill()
    assert len(children) >= 2
    wait_for(lambda: all(map(is_over, children)))

"""A run loop with timers. Timers and delegates are called only while it runs."""

import time
from functools import partial

NSDefaultRunLoopMode = "default"


class NSObject:
    @classmethod
    def alloc(cls):
        return cls()

    def init(self):
        return self


class NSURL:
    fileURLWithPath_ = str


class NSDate:
    @classmethod
    def dateWithTimeIntervalSinceNow_(cls, seconds):
        return cls()


class NSRunLoop:
    def __init__(self):
        self.due = {}

    @staticmethod
    def currentRunLoop():
        return _LOOP

    def limitDateForMode_(self, mode):
        return None

    def runMode_beforeDate_(self, mode, date):
        for work, when in list(self.due.items()):
            if when <= time.monotonic() and self.due.pop(work, None):
                work()
        time.sleep(0.001)
        return True

    def call_later(self, seconds, work):
        self.due[work] = time.monotonic() + seconds


class NSTimer:
    @staticmethod
    def scheduledTimerWithTimeInterval_target_selector_userInfo_repeats_(seconds, target, selector, *_):
        _LOOP.call_later(seconds, partial(getattr(target, selector.replace(":", "_")), None))


_LOOP = NSRunLoop()

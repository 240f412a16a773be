"""PyObjC's way to stop a run loop from inside it."""

from Foundation import NSObject, NSRunLoop

_stoppers = {}


class PyObjCAppHelperRunLoopStopper(NSObject):
    @staticmethod
    def addRunLoopStopper_toRunLoop_(stopper, loop):
        _stoppers[loop] = stopper

    @staticmethod
    def removeRunLoopStopperFromRunLoop_(loop):
        del _stoppers[loop]

    def shouldRun(self):
        return not self.shouldStop


def stopEventLoop():
    if stopper := _stoppers.get(NSRunLoop.currentRunLoop()):
        stopper.stop()

"""The thread's message queue, through which COM delivers events."""

messages = []


def PumpWaitingMessages():
    while messages:
        messages.pop(0)()

"""Keeps Python's garbage collector away from what a command loads once and holds to the end."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def lasting_objects() -> Iterator[None]:
    """No collection runs in the block, and no later one looks at the objects that exist when it ends.

    Going through them would add a tenth to the start-up time, and now and then 50 ms to a turn.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()

"""As much of PyObjC's bridge as pyttsx3 uses."""

import builtins

super = builtins.super


def python_method(method):
    return method

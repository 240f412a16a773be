"""The errors that users see."""


class SdsError(Exception):
    """Bad input, or something missing on this machine. The message names the cause and the remedy."""


class AudioFileError(SdsError):
    """One audio file can't be read. Others may be fine."""

from tableside.engine.errors import Refused


class SaveError(Refused):
    """A file could not be read or written. The message names it and the cause."""


class Damaged(SaveError):
    """The file is ours, but cannot be used."""


class Conflict(SaveError):
    """Somebody else wrote the file since we last saw it."""

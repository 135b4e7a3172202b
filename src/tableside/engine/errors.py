"""Why something was refused. Every message is written for a player."""


class Refused(Exception):
    """Nothing was changed."""


class Invalid(Refused):
    """The input makes no sense, so it cannot be forced."""


class Illegal(Refused):
    """The rules forbid it, but the players may force it."""

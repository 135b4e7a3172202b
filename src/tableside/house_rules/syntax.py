"""Mistakes in the form of a file, told to a player who has never heard of TOML."""

import re

from tableside.engine.text import printable

_HERE = "\0"
_NEARBY = 250
_NUMBER = r"=\s*[+-]?[0-9]+"

# The first whose pattern is in the parser's words.
_BY_ERROR = (
    ("^Cannot declare", "This [section] is there twice. Put all its keys under one."),
    ("^Cannot overwrite|^Duplicate", "This key is there twice."),
    (
        r"character .*\\n",
        'A closing quote is missing. Text of several lines takes """ at each end.',
    ),
)
# The first whose pattern is in the line, with \0 where the parser stopped.
_BY_LINE = (
    ("[“”‘’„]", 'Use straight quotes, like ", and not curly ones.'),
    ("\u00a0", "It has a non-breaking space. Type the spaces again."),
    ("^\0```", "Delete the lines that start with ```."),
    (r"^\0\{\\rtf", "It is rich text. Save it again as plain text."),
    (r"^\s*\0(//|;)", "A comment starts with #."),
    (r"=\s*\0[–—−]", "Type a plain minus, -, and not a long dash."),
    (r"=\s*\0(?i:true|false)\b", "Write true and false in small letters."),
    (r"\w\s*\0:", "Write = after a key, and not a colon."),
    (r"^\s*\[\0\w", "A list above this line needs its closing ]."),
    (
        r"(^|[\[{,.])\s*[\w-]+ +\0\w",
        'Write a name of several words with hyphens, to-hit, or in quotes, "Long rifle".',
    ),
    (r"\{.*[^\s,{]\s*\0[\w-]+\s*=", "A comma is missing here."),
    (
        rf"[=\[,]\s*\0[^\W\d]|{_NUMBER}(\0[-–+dD]| \0[0-9])",
        'Put words, dice and "3-5" inside quotes.',
    ),
    (rf"{_NUMBER}\s*\0.", "A number stands alone, with no unit, inch sign or comma."),
    (
        r"[\"']\s*\0[^\s{}\[\]]",
        "A quote ends the text too soon. Put 'single quotes' around text with an inch sign, "
        'and "double quotes" around text with an apostrophe.',
    ),
    (r",\s*\0\}", "Delete the comma before the }."),
    (r"^\s*\0\{", "Rows go inside rows = [ ], with a comma after each. Look at the line above."),
    (r"^\s*\{", "Write each row on one line, inside { }, with a comma after it."),
    (r"^\s*\0", "Each line is a [section], key = value, or a comment that starts with #."),
)


def explained(error: str, text: str) -> str:
    """The parser's own words are given only where we have none better."""
    found = re.fullmatch(r"(.*) \(at line ([0-9]+), column ([0-9]+)\)", error, re.DOTALL)
    if not found:
        return f"{printable(error[:200])}. Look for a missing quote or bracket."
    why, line, at = found[1][:200], text.split("\n")[int(found[2]) - 1], int(found[3]) - 1
    marked = f"{line[:at][-_NEARBY:]}{_HERE}{line[at:][:_NEARBY]}"
    hints = (
        *(hint for pattern, hint in _BY_ERROR if re.search(pattern, why)),
        *(hint for pattern, hint in _BY_LINE if re.search(pattern, marked)),
        f"{printable(why)}.",
    )
    return f"line {found[2]}, column {found[3]}: {hints[0]}"

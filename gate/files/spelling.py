"""Names and numbers as people spell them."""

import difflib
import math
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

Mark = Literal[".", ","]

_PLAIN_INTEGER = re.compile(r"[0-9]{1,15}")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\xad"))


def _number_pattern(decimal: str, group: str) -> re.Pattern[str]:
    whole = rf"\d+|[1-9]\d{{0,2}}(?:[{group} '’]\d{{3}})+"
    return re.compile(
        rf"[+-]?(?:(?:{whole})(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][+-]?\d+)?", re.ASCII
    )


_NUMBERS: dict[Mark, re.Pattern[str]] = {
    ".": _number_pattern(".", ","),
    ",": _number_pattern(",", "."),
}


def tidy(text: str) -> str:
    """Without stray spaces or invisible characters, and with wide and no-break forms made plain."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(_INVISIBLE))
    if "\x1b" in text:
        text = _COLOUR_CODE.sub("", text)
    return " ".join(text.split())


@lru_cache(maxsize=1024)
def fold(name: str) -> str:
    """The form in which names are compared: `Gender-ECE ` and `gender_ece` are one name."""
    return re.sub(r"[ _-]+", "_", tidy(name).casefold())


def nearest(name: str, valid: Iterable[str]) -> str:
    return difflib.get_close_matches(fold(name)[:100], list(valid), n=1, cutoff=0)[0]


def readings(text: str) -> dict[Mark, float]:
    """The finite number that `text` is under each decimal mark that it fits.

    `0,25` has one reading, `7` two that agree, `1,250` two that differ, and `NaN` none.
    """
    if _PLAIN_INTEGER.fullmatch(text):
        return dict.fromkeys(_NUMBERS, float(text))
    text = tidy(text).replace("−", "-")
    found = {}
    for mark, pattern in _NUMBERS.items():
        if pattern.fullmatch(text):
            value = float(re.sub(rf"[^\deE+\-{mark}]", "", text).replace(",", "."))
            if math.isfinite(value):
                found[mark] = value
    return found


def whole_number(value: object) -> int | None:
    """12 from `12`, `12.0`, `12,0` or `1.2E+01`. None from `1.5`, and from the unclear `1,000`."""
    numbers = set(readings(str(value)).values())
    if len(numbers) == 1 and (number := numbers.pop()).is_integer():
        return int(number)
    return None

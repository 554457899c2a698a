"""Hebrew words, put together from their letters. A PDF's own order often breaks them at each quotation mark."""

import re
from collections.abc import Iterator, Sequence

from tieout.ingest.pages.words import Word, in_rows

_LETTER = re.compile("[\u05d0-\u05ea]")
_LEFT_TO_RIGHT = re.compile(r"[A-Za-z\d]+(?:[.,:/-][A-Za-z\d]+)*%?|.")


def is_hebrew(text: str) -> bool:
    """Whether most of its letters are."""
    return 2 * len(_LETTER.findall(text)) > sum(map(str.isalpha, text))


def hebrew_words(letters: Sequence[Word]) -> Iterator[Word]:
    """Each is spelt from the right, but for the numbers and Latin letters in it."""
    for row in in_rows(
        (each for each in letters if each.text.strip()), lambda row, each: abs(each.y - row[0].y) < 0.4 * each.height
    ):
        runs = [[row[0]]]
        for letter in row[1:]:
            if letter.x0 - runs[-1][-1].x1 > 0.14 * letter.height:
                runs.append([])
            runs[-1].append(letter)
        for run in runs:
            text = "".join(letter.text for letter in run)
            if _LETTER.search(text):
                text = "".join(reversed(_LEFT_TO_RIGHT.findall(text)))
            yield Word(run[0].x0, min(each.y0 for each in run), run[-1].x1, max(each.y1 for each in run), text)

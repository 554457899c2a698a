"""The name of the company that a report is about."""

import re
from collections import Counter
from collections.abc import Iterable

_NAME = re.compile(
    r"^\W*((?:[A-Za-z][\w&'’.,()-]*,? (?:& )?){1,6}?"
    r"(?i:company limited|limited|ltd|plc|p\.l\.c|inc|incorporated|corporation|corp|n\.v|s\.a|ag|se|asa|oyj|berhad))"
    r"\.?(?: (?i:and|&) (?i:its )?(?i:subsidiar\w+))?[ ,]*$",
    re.MULTILINE,
)
_OTHERS = re.compile(
    r"(?i)exchange|registrar|depositor|nominee|\b(?:the|of|by|to|for|with) (?-i:[a-z])|^(?:and|of|for|by)\b"
)


def find_company(statement_texts: Iterable[str], other_texts: Iterable[str]) -> str | None:
    """The name that stands on a line of its own most often. On a statement's page it counts for more."""
    counts: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for weight, texts in ((5, statement_texts), (1, other_texts)):
        for text in texts:
            lines = [" ".join(line.split()) for line in text.split("\n") if 5 < len(line) < 80]
            for name in dict.fromkeys(_NAME.findall("\n".join(lines))):
                if not _OTHERS.search(name):
                    key = re.sub(r"\W", "", name.lower())
                    counts[key] += weight
                    spellings.setdefault(key, name)
    return next((spellings[key] for key, count in counts.most_common(1) if count > 1), None)

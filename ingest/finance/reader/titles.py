"""The titles of statements, and the words that give a scope."""

import re
from dataclasses import dataclass

_QUALIFIER = (
    r"(?:un|non)?consolidated|condensed|interim|(?:un)?audited|reviewed|group|company|parent|separate|standalone|"
    r"combined|halfyear(?:ly)?|quarterly|statutory|entity|bank|the|and|only|ifrs|s|of|abridged|provisional|preliminary|(?:us)?gaap"
)
_STATEMENT_OF = rf"statements?of(?:{_QUALIFIER})*"
_INCOME = r"(?:net)?(?:income|loss|earnings|profit)(?:and|or)?(?:income|loss(?:es)?|earnings|expenses?)?"
_COMPREHENSIVE = rf"(?:total|other)?(?:income|loss|profit)?comprehensive(?:{_INCOME}|operations)"
_CORES = {
    "cf": rf"{_STATEMENT_OF}cashflows?|cashflows?statements?|(?<=consolidated)cashflows?",
    "bs": (
        r"(?:statementof)?balancesheets?|(?:(?<=consolidated)financialposition|financialpositionstatements?)|"
        rf"{_STATEMENT_OF}(?:financialposition|(?:financial)?condition|assets(?:equity)?(?:and)?liabilities)"
    ),
    "pl": (
        rf"{_STATEMENT_OF}(?:operations|{_INCOME}(?:account)?|{_COMPREHENSIVE}|financialperformance)|"
        r"(?<=consolidated)resultsofoperations|statementofincomeandexpenditure|"
        rf"(?:comprehensive)?{_INCOME}(?:statements?|accounts?)|incomeandexpenditureaccount|"
        rf"(?:[a-z]{{9}}of(?:{_QUALIFIER})*)?financialresults(?:(?:of[a-z]*)?for[a-z]*)"
    ),
    "other": (
        rf"{_STATEMENT_OF}(?:changes?|movements?|share|stock|equity|redeemable|convertible|recogni[sz]ed|value)[a-z]*|"
        r"(?:selected|explanatory)*notes?(?:to|on|forming)[a-z]*(?:statements?|accounts|information)[a-z]*|"
        r"reconciliationofmovementsin[a-z]*|segment(?:wise|al)?(?:information|report|revenue|analysis)[a-z]*"
    ),
}
_ENDING = (
    rf"(?:(?:and)?(?:{_QUALIFIER})*(?:{_STATEMENT_OF})?(?:{_COMPREHENSIVE}|retainedearnings|accumulateddeficit)|"
    rf"{_QUALIFIER}|other|comprehensive|loss|income|continued|contd|cont|concluded|(?:in)?directmethod|by(?:function|nature))*"
    r"(?:(?:in)?[kmt]?(?:eur|usd|gbp|chf|sek|nok|dkk)(?:m|millions?|thousands?)?|ofthe[a-z]{1,30}group)?"
    r"(?:(?:forthe|for(?=year|period|quarter|half|three|six|nine)|asat|ason|asof|at(?=[a-z]{3,9}$)|(?:fiscal)?years?end|"
    r"(?:amounts|dollars|usdollars|expressed|rupees|rs)?in(?:thousands|millions|lakhs|crores?)|"
    r"fiscal|(?:first|second|third|fourth)quarter|(?:three|six|nine|twelve)months|january|february|march|april|may|june|july|august|september|october|november|"
    r"december|janmar|janjun|jansep|jandec|q$|h$)[a-z]*)?"
)
_OWNER = r"(?:[a-z]{0,60}(?:limited|ltd|plc|inc|corporation|corp|subsidiaries|group))?"
_TITLES = {kind: re.compile(rf"{_OWNER}(?:{_QUALIFIER})*(?:{core}){_ENDING}") for kind, core in _CORES.items()}
_NUMBERING = re.compile(
    r"^\W*(?:(?:[A-Za-z]|[IVX]+)[.)][\d.]*|(?i:item|table|schedule|exhibit) \d+[.:]?(?: [-–—])?)\s+"
)
_ASIDE = re.compile(
    r"(?i)\((?:[a-z]|usd ?\$?|(?:as )?(?:restated|revised|recast)|"
    r"unaudited[^()]*|[^()]*(?:thousands|millions)[^()]*)(?:\)|$)"
)
_LEADING_NAME = re.compile(
    r"(?i)^.{2,70}?(?:\b(?:and|&) (?:\w+ )?(?:subsidiar\w+(?: companies)?|affiliates)|"
    r"\w compan(?:y|ies)|\bco\.|\bl\.?[lp]\.?c?\b)"
    r"\W+(?=(?:unaudited |condensed )*consolidated)"
)
_TRAILING_NAME = re.compile(
    r"(?i)^(.*?\b(?:income|earnings|operations|sheets?|flows|position|condition)\b(?: \(\w+\))*) (?!of |for |and )"
    r"[^()]{2,50}\b(?:and|&) (?:\w+ )?subsidiar\w+(?: companies)?$"
)
_HINT = re.compile(r"statement|sheet|position|account|result|flow|notes?(?:to|on|forming)|reconcil|segment")
_LINE_HINT = re.compile(
    r"balance ?sheet|cash ?flows?|financial ?(?:position|condition|results|performance)|statements? ?of|results of op|"
    r"(?:income|loss|earnings\)?) ?(?:statement|account)|^(?:\w ){9}"
)
_UNCONSOLIDATED = re.compile(r"(?:un|non)-? ?consolidated|stand-? ?alone|separate|parent")
_CONSOLIDATED = re.compile(r"(?<!un)(?<!non-)(?<!non )(?<!non)consolidated")
_ENTITY = re.compile(r"company|bank|society|trust")


@dataclass(frozen=True, slots=True)
class Title:
    """`kind` is `pl`, `bs`, `cf`, or `other` for a title that ends a statement: changes in equity, the notes."""

    text: str
    kind: str

    @property
    def scope(self) -> str | None:
        """A company's name may come first, and says nothing: only the words next to the statement's name count."""
        text = re.sub(r".*\b(?:limited|ltd|plc|inc|corporation|corp|subsidiaries)\b", "", _bare(self.text).lower())
        return scope_of(text)

    @property
    def is_continued(self) -> bool:
        return bool(re.search(r"\b(?:continued|cont['’]?d?|concluded)\b", self.text, re.IGNORECASE))


def squeezed(text: str) -> str:
    """Its letters alone, in lower case, so that spacing and punctuation do not matter."""
    return re.sub("[^a-z]", "", text.lower().replace("&", "and"))


def _bare(text: str) -> str:
    """Without its number, its company's name, and what it says in brackets of units or audit."""
    return _ASIDE.sub("", _TRAILING_NAME.sub(r"\1", _LEADING_NAME.sub("", _NUMBERING.sub("", text[:300]))))


def read_title(text: str) -> Title | None:
    """A title names a statement and nothing else. A sentence that mentions one is not a title."""
    letters = squeezed(text)
    first = next((character for character in text if character.isalpha()), "")
    if len(letters) > 170 or not first.isupper() or not _HINT.search(letters):
        return None
    if re.search(r"[a-z]{3}\.$", text) and not re.search(r"(?i)cont\w*\.$", text):
        return None
    letters = squeezed(_bare(text))
    return next((Title(text, kind) for kind, pattern in _TITLES.items() if pattern.fullmatch(letters)), None)


def kinds_named(text: str) -> list[str]:
    """The kinds of statement that a page's short lines name. A title may run over two lines."""
    lines = [line.strip() for line in text.replace("\ufffd", " ").split("\n")]
    kinds = set()
    for at, line in enumerate(lines):
        if 8 < len(line) < 200 and _LINE_HINT.search(" ".join(line.lower().split())):
            for title in map(
                read_title, (line, " ".join(lines[at : at + 2]), " ".join(lines[max(at - 1, 0) : at + 1]))
            ):
                if title and title.kind != "other":
                    kinds.add(title.kind)
    return sorted(kinds)


def scope_of(text: str) -> str | None:
    """Null where the text names neither scope, or both."""
    text = text.lower()
    is_group = bool(_CONSOLIDATED.search(text) or re.search(r"\bgroup\b", text))
    is_single = bool(_UNCONSOLIDATED.search(text) or re.search(rf"\b(?:{_ENTITY.pattern})\b", text))
    if is_group and not re.search(r"\b(?:and|&)\b (?:the )?(?:company|bank|parent|separate|stand)|parent", text):
        return None if _UNCONSOLIDATED.search(text) else "consolidated"
    if is_group == is_single:
        return None
    return "consolidated" if is_group else "unconsolidated"

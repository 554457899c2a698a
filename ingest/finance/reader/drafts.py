"""Turns a chain of tables into a statement for each of its scopes, with its scale and currency."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from tieout.ingest.finance.limits import shorten
from tieout.ingest.finance.reader.chains import Chain
from tieout.ingest.finance.reader.headings import Heading
from tieout.ingest.finance.reader.tables import style_of
from tieout.ingest.finance.statement import Statement
from tieout.ingest.finance.units import currency_word, parse_caption

_SCALE_WORD = re.compile(r"(?i)thousand|million|billion|lakh|\blacs?\b|crore|(?<![\d,.])000")
_PER_SHARE = re.compile(r"(?i)per (?:\w+ )?share|number of")
_OF_SHARES = re.compile(r"(?i)\W*(?:common )?shares?(?: data| amounts| counts?)?(?: are)? in \w+\W*")
_FOOT_CAPTION = re.compile(r"(?i)\W*(?:all )?(?:amounts|figures|dollars|in )")


@dataclass(slots=True)
class Draft:
    """A statement, with what is needed to complete it from the rest of the report."""

    statement: Statement
    chain: Chain
    headings: list[Heading]
    money: str | None = None
    """The currency that its captions or signs name: an ISO code, `dollars` or `rupees`."""


def make_drafts(chain: Chain) -> list[Draft]:
    """Group and company columns side by side give two."""
    first, style = chain.tables[0], style_of(chain.tables)
    title = first.block.title
    drafts = []
    for scope in dict.fromkeys(heading.scope for heading in first.header.headings):
        places = [at for at, heading in enumerate(first.header.headings) if heading.scope == scope]
        headings = [first.header.headings[at] for at in places]
        statement = Statement(chain.kind, scope or first.scope, title.text if title else None)
        statement.pages = sorted({table.page for table in chain.tables})
        statement.columns = [
            replace(h.column, months=None if chain.kind == "bs" else h.column.months) for h in headings
        ]
        for table in chain.tables:
            statement.rows += table.rows([table.header.headings[at] for at in places], style)
        statement.doubts += dict.fromkeys(filter(None, (table.block.sheet.doubt for table in chain.tables)))
        shorten(statement)
        drafts.append(Draft(statement, chain, headings))
        _set_units(drafts[-1])
    return [draft for draft in drafts if draft.statement.rows]


def _set_units(draft: Draft) -> None:
    """The columns' own captions come first, then those of the table, then the page's."""
    statement, chain, headings = draft.statement, draft.chain, draft.headings
    first = chain.tables[0]
    above = [line.text for line in first.block.head[: first.block.title_at][-4:] if len(line.text) < 120]
    below = [line.text for line in chain.tables[-1].block.foot if _FOOT_CAPTION.match(line.text)]
    own = [" ".join(text for text in heading.texts if _is_caption(text)) for heading in headings]
    texts = [text for text in dict.fromkeys([*own, *first.header.general]) if text and len(text) < 200]
    of_shares = [text for text in _scaled(texts) if _OF_SHARES.fullmatch(text)]
    scaled = [text for text in _scaled(texts) if text not in of_shares] or _scaled(above) or _scaled(below)
    asides = [aside for text in texts for aside in re.findall(r"(?i)\((?:expressed|amounts|all|in) [^()]+\)", text)]
    bare = [
        text for text in texts + asides if parse_caption(text).is_bare and parse_caption(text).scale and text != "1"
    ]
    if scaled:
        statement.unit_text = _whole_caption(scaled[0], first.header.general + [t for h in headings for t in h.texts])
        statement.unit_text = "; ".join([statement.unit_text, *of_shares[:1]])
        captions = [parse_caption(text) for text in scaled]
        statement.scale = captions[0].scale
        if len({caption.scale for caption in captions}) > 1 or not statement.scale:
            statement.doubts.append(f"Its captions give several scales: {'; '.join(scaled)}.")
    elif bare and not any(_SCALE_WORD.search(text) for text in texts + above):
        statement.unit_text, statement.scale = bare[0], Decimal(1)
    named = [word for text in [*scaled, *own, *bare, *first.block.signs] if (word := currency_word(text))]
    draft.money = min(named, key=str.islower, default=None)


def _is_caption(text: str) -> bool:
    caption = parse_caption(text)
    return bool(caption.scale or caption.currency or caption.has_dollars or caption.doubt)


def _scaled(texts: Sequence[str]) -> list[str]:
    captions = {text: parse_caption(text) for text in texts}
    return [
        text
        for text, caption in captions.items()
        if (caption.doubt or (caption.scale and not caption.is_bare)) and not _PER_SHARE.match(text)
    ]


def _whole_caption(start: str, texts: Sequence[str]) -> str:
    """A caption may run over two lines."""
    if start.count("(") > start.count(")"):
        return " ".join([start, *[text for text in texts if text.count(")") > text.count("(")][:1]])
    return " ".join([start, *[text for text in texts if re.match(r"(?i)\(?except ", text)][:1]])

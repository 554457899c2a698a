"""Lets a project's own checks read the tables that their findings bear on, which every public view may be.

Such a check reads a twin, `builtin_qc.subjects` for `qc.subjects`: the same SQL, with no finding of the project's own.
Only the tables between those findings and what the checks read get one.
"""

from collections.abc import Collection, Mapping

BUILTIN = "builtin_"


def readers_of(table: str, reads: Mapping[str, Collection[str]]) -> set[str]:
    """The table, and all that are made from it."""
    found = {table}
    while more := {name for name, read in reads.items() if name not in found and not found.isdisjoint(read)}:
        found |= more
    return found


def reading_twins(sql: str, tables: Collection[str]) -> str:
    """The SQL with these tables' twins in their place. Strings, comments and line numbers stay."""
    import sqlglot
    from sqlglot import TokenType

    tokens = sqlglot.tokenize(sql, dialect="duckdb")
    for schema, dot, table in reversed(list(zip(tokens, tokens[1:], tokens[2:], strict=False))):
        if dot.token_type == TokenType.DOT and f"{schema.text}.{table.text}".lower() in tables:
            sql = sql[: schema.start] + BUILTIN + schema.text + sql[schema.end + 1 :]
    return sql

"""SQL that is run on demand against a published warehouse: the parts of `explain`, `diff` and the review pages."""

from tieout.engine.graph.sql_files import PLACEHOLDER, sql_folder


def queries(folder: str, domain: str) -> dict[str, str]:
    """By name, those in `sql/<domain>/<folder>/`. They replace those in `sql/qc/<folder>/each_domain/`."""
    paths = [*sql_folder("qc").glob(f"{folder}/each_domain/*.sql")] if domain != "qc" else []
    paths += sql_folder(domain).glob(f"{folder}/*.sql")
    found = {path.stem: path.read_text(encoding="utf-8").replace(PLACEHOLDER, domain) for path in paths}
    return dict(sorted(found.items()))

"""The published checks, and the findings that are neither explained nor confirmed."""

from collections.abc import Iterator
from dataclasses import dataclass

from tieout.engine.project.project import Project
from tieout.engine.store.warehouse import rows

_CHECKS = "select domain, check_name, severity, description, explained_count from qc.check_results order by all"
_FINDINGS = """
    select
        domain, subject, check_name, severity, coalesce(message, check_name) as message, expected, found, page, path,
        line, source_path
    from qc.findings
    where explanation is null and not is_confirmed
    order by all
"""


@dataclass(frozen=True)
class Finding:
    """`path` and `line` are in what was extracted, and `source_path` and `page` in the document."""

    domain: str
    subject: str
    check_name: str
    severity: str
    message: str
    expected: str | None = None
    found: str | None = None
    page: int | None = None
    path: str | None = None
    line: int | None = None
    source_path: str | None = None
    in_baseline: bool = False


@dataclass(frozen=True)
class Check:
    """One asset check."""

    domain: str
    check_name: str
    severity: str
    description: str
    explained_count: int = 0


@dataclass(frozen=True)
class Results:
    """All that one publication's checks say."""

    checks: list[Check]
    findings: list[Finding]
    fail_on: str = "error"

    @classmethod
    def of(cls, project: Project) -> "Results":
        """Read the published warehouse."""
        with project.warehouse.read() as connection:
            checks = [Check(**row) for row in rows(connection, _CHECKS)]
            return cls(checks, [Finding(**row) for row in rows(connection, _FINDINGS)])

    def fails(self, finding: Finding) -> bool:
        """Does it turn the build red?"""
        return not finding.in_baseline and (finding.severity == "error" or self.fail_on == "warn")

    @property
    def failures(self) -> list[Finding]:
        """The findings that turn the build red."""
        return [finding for finding in self.findings if self.fails(finding)]

    def by_check(self) -> Iterator[tuple[Check, list[Finding]]]:
        """Every check, with its findings."""
        for check in self.checks:
            yield check, [finding for finding in self.findings if finding.check_name == check.check_name]

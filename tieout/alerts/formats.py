"""The results for a terminal and for CI. Text from documents stays text in each format."""

import json
import os
import re
from collections.abc import Callable
from dataclasses import asdict, replace
from itertools import groupby
from pathlib import Path
from xml.etree import ElementTree

from tieout.alerts.results import Finding, Results
from tieout.cli.terminal import plain
from tieout.engine.project.project import Project

_LISTED = 20
_JUNIT_COUNTS = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
_NOT_XML = re.compile("[\ud800-\udfff\ufffe\uffff]")


def seen_from_here(project: Project, results: Results) -> Results:
    """With paths relative to the working directory, which is where editors and CI look."""

    def near(path: str | None) -> str | None:
        try:
            return Path(os.path.relpath(project.path(path))).as_posix() if path else None
        except (ValueError, RuntimeError):  # another drive, or a name that only looks like a home folder
            return path

    findings = [replace(f, path=near(f.path), source_path=near(f.source_path)) for f in results.findings]
    return replace(results, findings=findings)


def verdict(results: Results) -> str:
    """One line that explains the exit code."""
    failing, known = len(results.failures), sum(finding.in_baseline for finding in results.findings)
    warnings = len(results.findings) - failing - known
    parts = [f"{_count(failing, 'finding')} to fix" if failing else "nothing to fix"]
    parts += [_count(warnings, "warning")] if warnings else []
    parts += [f"{known:,} in the baseline"] if known else []
    return f"{'Failed' if failing else 'Passed'}: {', '.join(parts)}."


def as_text(results: Results) -> str:
    """The first failures, one per line, as a compiler prints them."""
    failures = results.failures
    lines = [_line(finding) for finding in failures[:_LISTED]]
    if len(failures) > _LISTED:
        lines.append(f"and {len(failures) - _LISTED:,} more, which --format json lists")
    return "\n".join([*lines, verdict(results)])


def as_json(results: Results) -> str:
    """Every check, and every open finding."""
    checks = [
        asdict(check) | {"passed": not found, "finding_count": len(found), "fails": any(map(results.fails, found))}
        for check, found in results.by_check()
    ]
    findings = [asdict(finding) | {"fails": results.fails(finding)} for finding in results.findings]
    whole = {"passed": not results.failures, "fail_on": results.fail_on, "checks": checks, "findings": findings}
    return json.dumps(whole, indent=2)


def as_junit(results: Results) -> str:
    """A suite per check, and a case per subject with findings. Those that fail no build are skipped cases."""
    root = ElementTree.Element("testsuites", name="tieout")
    for check, findings in results.by_check():
        name = f"{check.domain}.{check.check_name}"
        suite = ElementTree.SubElement(root, "testsuite", name=name)
        if not findings:
            ElementTree.SubElement(suite, "testcase", classname=name, name=check.check_name)
        for subject, group in groupby(findings, key=lambda finding: finding.subject):
            found = list(group)
            failing = [finding for finding in found if results.fails(finding)]
            first = (failing or found)[0]
            place = {key: str(value) for key, value in (("file", first.path), ("line", first.line)) if value}
            case = ElementTree.SubElement(suite, "testcase", place, classname=name, name=subject)
            outcome = ElementTree.SubElement(case, "failure" if failing else "skipped", message=first.message)
            outcome.text = "\n".join(map(_line, failing or found))
    for element in (root, *root):
        for attribute, tag in _JUNIT_COUNTS.items():
            element.set(attribute, str(len(element.findall(f".//{tag}"))))
    ElementTree.indent(root)
    text = _NOT_XML.sub("\ufffd", plain(ElementTree.tostring(root, encoding="unicode")))
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + text.encode("ascii", "xmlcharrefreplace").decode()


def as_github(results: Results) -> str:
    """A workflow command per finding outside the baseline. Failures come first, because GitHub shows only a few."""
    lines = []
    for finding in sorted(results.findings, key=lambda finding: not results.fails(finding)):
        if not finding.in_baseline:
            place = {"file": finding.path, "line": finding.path and finding.line, "title": finding.check_name}
            properties = ",".join(f"{key}={_escaped(value, ':,')}" for key, value in place.items() if value)
            level = "error" if results.fails(finding) else "warning"
            lines.append(f"::{level} {properties}::{_escaped(_told(finding))}")
    return "\n".join([*lines, f"::notice title=tieout::{verdict(results)}"])


FORMATS: dict[str, Callable[[Results], str]] = {
    "text": as_text,
    "json": as_json,
    "junit": as_junit,
    "github": as_github,
}


def _escaped(value: object, marks: str = "") -> str:
    return plain(re.sub(f"[%\r\n{marks}]", lambda found: f"%{ord(found[0]):02X}", str(value)))


def _told(finding: Finding) -> str:
    facts = {"expected": finding.expected, "found": finding.found, "page": finding.page}
    details = ", ".join(f"{name} {value}" for name, value in facts.items() if value is not None)
    return f"{finding.subject}: {finding.message}" + (f" ({details})" if details else "")


def _line(finding: Finding) -> str:
    place = f"{finding.path}{f':{finding.line}' if finding.line else ''}: " if finding.path else ""
    known = ", in the baseline" if finding.in_baseline else ""
    return plain(f"{place}{finding.severity}{known} [{finding.check_name}] {_told(finding)}").replace("\n", "\\n")


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"

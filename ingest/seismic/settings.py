"""`[seismic]` in `tieout.toml`."""

from pathlib import Path

from pydantic import Field, field_validator

from tieout.engine.project.domain import Section


class Remote(Section):
    """A VDS survey at a URL: one `[[seismic.remote]]`."""

    survey_id: str = Field(min_length=1)
    url: str = Field(description="Any URL that OpenVDS opens, such as s3://bucket/survey.")
    connection_env: str | None = Field(
        None, pattern=r"^\w+$", description="The environment variable that holds OpenVDS's connection string."
    )

    @field_validator("url")
    @classmethod
    def _holds_no_secret(cls, url: str) -> str:
        scheme, separator, rest = url.partition("://")
        if not (scheme and separator and rest):
            raise ValueError("it must be a URL, such as s3://bucket/survey")
        if "?" in rest or "@" in rest.partition("/")[0]:
            raise ValueError("a URL is published, so put its password or token in the variable named by connection_env")
        return url


class SeismicSettings(Section):
    """Where the surveys and the claims are."""

    surveys: list[Path] = Field([Path("data/seismic/surveys")], description="Files or folders of VDS and SEG-Y files.")
    claims: list[Path] = Field([Path("data/seismic/claims")], description="Files or folders of claims.")
    remote: list[Remote] = Field([], description="Surveys at a URL.")
    timeout_seconds: float = Field(30, gt=0, description="A survey that takes longer to read is flagged.")

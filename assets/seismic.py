"""The seismic domain: its settings, its surveys and its claims."""

from tieout.engine.project.domain import Domain, Loader, Recognition
from tieout.ingest.companions import ANY
from tieout.ingest.llm import PROMPTS
from tieout.ingest.seismic import fallback
from tieout.ingest.seismic.archive import LIBRARIES, summarise
from tieout.ingest.seismic.catalogue import SUFFIXES
from tieout.ingest.seismic.claims import read_claims
from tieout.ingest.seismic.claims.records import Claim
from tieout.ingest.seismic.facts import read_summary
from tieout.ingest.seismic.history import record_metadata
from tieout.ingest.seismic.reading import SeismicReading
from tieout.ingest.seismic.settings import SeismicSettings
from tieout.ingest.seismic.survey import Survey

DOMAIN = Domain(
    name="seismic",
    settings=SeismicSettings,
    loaders=(
        Loader(
            name="seismic_surveys",
            description="One VDS or SEG-Y file: its text header, its axes and the facts that it states.",
            setting="surveys",
            suffixes=SUFFIXES,
            record=Survey,
            read=read_summary,
            recognition=Recognition(("surveys", "segy", "vds"), file_name="."),
            companions=ANY,
            libraries=LIBRARIES,
            summarise=summarise,
        ),
        Loader(
            name="seismic_claims",
            description="One line of a claim file, with what each of its values claims.",
            setting="claims",
            suffixes=(".jsonl", ".ndjson", ".json"),
            record=Claim,
            read=read_claims,
            recognition=Recognition(("claims",), content='"(claim_key|claimed_metadata)"'),
            libraries=("pyproj",),
        ),
    ),
    reading=SeismicReading,
    repairs={"record_metadata": record_metadata},
    llm_repairs={"reextract": fallback.propose},
    prompts=(fallback.PROMPTS, PROMPTS),
)

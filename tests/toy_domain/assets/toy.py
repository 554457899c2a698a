"""The toy domain: each file holds a number, which must be even."""

from tieout.engine.project.domain import Domain, Loader, Recognition, Section
from tieout.ingest.llm import PROMPTS
from tieout.ingest.toy import Number, ask_again, correct, nudge, read_number


class ToySettings(Section):
    numbers: tuple[str, ...] = ("data/toy",)
    step: int = 1


NUMBERS = Loader(
    "toy_numbers", "One number.", "numbers", (".txt",), Number, read_number, recognition=Recognition(("toy",))
)
DOMAIN = Domain(
    name="toy",
    settings=ToySettings,
    loaders=(NUMBERS,),
    reading=Number,
    repairs={"nudge": nudge},
    llm_repairs={"nudge": ask_again, "extract": ask_again},
    prompts=(PROMPTS,),
    correct=correct,
)

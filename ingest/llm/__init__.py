"""Asks the LLMs named in `tieout.toml`. An SDK is imported only when its LLM is called."""

from tieout.ingest.llm.asking import ask
from tieout.ingest.llm.prompting import PROMPTS, Answer, Question, prompt_files

__all__ = ["PROMPTS", "Answer", "Question", "ask", "prompt_files"]

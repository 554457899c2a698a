"""Errors whose text is written for the person who ran the command."""


class TieoutError(Exception):
    """The run cannot go on. The message names the cause and what to do."""


class InputError(Exception):
    """One input file cannot be read. The message is the cause; the engine adds the file's name and carries on."""

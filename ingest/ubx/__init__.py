"""u-blox UBX message definitions: extractions, manuals and protocol notes."""

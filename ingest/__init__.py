"""Files and LLM replies to rows: one package per domain, and the readers that they share."""

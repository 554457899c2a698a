"""Configuration keys: what extractions say of them, what manuals print, and their repair and correction."""

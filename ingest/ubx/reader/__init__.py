"""The built-in reader of interface manuals."""

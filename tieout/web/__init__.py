"""The review pages: the app that `tieout serve` runs, and the static copy that `tieout report` writes.

`views` fills the `templates` from the SQL in `sql/*/web/`. `app` serves them, and `report` writes them as files.
"""

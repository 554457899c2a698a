-- One row per value of a reading in use, with its status and its place in the source. `printed` is what the source has
-- there, and `box` is its left, top, right and bottom on the page, in points.
-- stored: never
-- columns: domain varchar, subject varchar, name varchar, value varchar, printed varchar, status varchar,
-- columns: reason varchar, source_path varchar, page bigint, box double[], position bigint
select * from qc.domain_values

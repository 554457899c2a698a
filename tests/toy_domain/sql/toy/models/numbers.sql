-- One number in use.
-- columns: subject varchar, value bigint
select subject, value from toy.readings semi join qc_toy.used_readings using (reading_id)

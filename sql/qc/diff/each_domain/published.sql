-- One published value.
select subject, name as item, position, value, status from qc_DOMAIN.used_values

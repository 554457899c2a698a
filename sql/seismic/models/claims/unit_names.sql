-- One row per spelling of a unit, in lower case.
select unnest(string_split(spellings, '|')) as spelling, quantity, size, starts_with(unit, 'ft') as is_imperial
from seismic.units

-- One canonical name that stands for another.
select synonym as name, canonical as meaning
from finance.synonyms

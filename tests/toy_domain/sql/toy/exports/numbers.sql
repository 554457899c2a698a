-- numbers.json: those that are not withheld.
select 'numbers.json' as path, to_json(list(value order by subject)) as content
from toy.numbers
semi join (from qc_toy.statuses where status <> 'flagged') using (subject)

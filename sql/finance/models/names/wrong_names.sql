-- One row whose name its proven page contradicts, and why.
select reading_id, row_number, label, canonical, reason
from finance.name_verdicts
where verdict = 'wrong'
union all
select reading_id, row_number, label, canonical, 'that is ' || finance_row_name(other_label)
from finance.misplaced_names

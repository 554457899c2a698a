-- One value that a check reports.
select
    reading_id, check_name, pointer, reason as message, [position] as position, page, box,
    if(cause in ('differs', 'slip', 'breaks_rule', 'misspelt', 'omitted', 'row_missing'), printed, null) as expected,
    value as found
from documents.verdicts
where check_name is not null

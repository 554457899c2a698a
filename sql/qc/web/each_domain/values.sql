-- One value of the subject, as the review pages show it. A domain's own file may add these columns:
--   title, group_title, heading: its row's name, the name over that row, and its column's if it is in a table
--   support: why it is trusted, beyond its reason
--   target: the fields of a correction that name it
--   entry, kind: what a correction of it starts from, and the kind of choice on the page that may replace it
--   is_fixed: it can be changed only in its input file
--   line: its line in a page of text
select position, name, value, printed, status, reason, page, box
from qc_DOMAIN.used_values
where subject = $subject
order by position, name

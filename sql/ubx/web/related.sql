-- The same message or key in one other manual.
select subject, manual as title, status
from ubx.subjects
where vote_id = (select vote_id from ubx.subjects where subject = $subject) and subject <> $subject
union all
select subject, manual, status
from ubx.key_subjects
where name = (select name from ubx.key_subjects where subject = $subject) and subject <> $subject
order by title
limit 40

-- The same message in one other manual.
select subject, manual as title, status
from ubx.subjects
where vote_id = (select vote_id from ubx.subjects where subject = $subject) and subject <> $subject
order by manual
limit 40

-- One other statement of the same filing.
select subject, format('{} {}', scope, upper(statement)) as title, status
from finance.statements
where filing = (select filing from finance.statements where subject = $subject) and subject <> $subject
order by scope, list_position(['pl', 'bs', 'cf'], statement)

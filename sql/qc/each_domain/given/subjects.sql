-- One thing to check, with its `basis`: a hash of the inputs that it rests on. Attempts and decisions lapse when that
-- changes. Each input file that cannot be read is a subject too.
select subject, basis
from qc.unreadable_files
where domain = 'DOMAIN'

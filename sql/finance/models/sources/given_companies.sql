-- One file whose company a person set. It holds until the file changes.
with given as (
    select attempt_id, reading.company as ticker, unnest(reading.file_hashes) as content_hash
    from raw.finance_attempts
    where reading.company is not null
)

select path, arg_max(ticker, attempt_id) as ticker, max(attempt_id) as attempt_id
from given
inner join finance.file_hashes using (content_hash)
group by path

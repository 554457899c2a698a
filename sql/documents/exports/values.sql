-- values.csv and values.parquet: every value with its status, so that a withheld document's sound values can be used.
with texts as (
    select string_agg(format('{} as {}', csv_guarded(name), name), ', ') as guarded
    from unnest(['collection', 'document', 'value', 'reason', 'printed', 'label']) as names(name)
),

hashes as (
    select sum(hash(listed)) as data_hash from documents.values as listed
)

select
    unnest(['values.parquet', 'values.csv']) as path,
    unnest([
        'from documents.values',
        format('select * replace ({}) from (select * replace (value ->> ''$'' as value) from documents.values)', guarded)
    ]) as query,
    data_hash
from texts, hashes

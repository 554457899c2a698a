-- One delivered key, under the name of its subject. A name that the manual does not print is taken for a misreading of
-- a proven key that the file lacks, if it has that key's id, or its name but for dashes and underscores.
with unprinted as (
    select path, record_number, manual, replace(name, '-', '_') as letters, stated.key_id
    from ubx.key_extractions
    anti join ubx.printed_keys using (manual, name)
),

lacking as (
    select path, manual, name, replace(name, '-', '_') as letters, stated.key_id
    from ubx.printed_keys
    inner join (select distinct path, manual from unprinted) using (manual)
    anti join ubx.key_extractions using (path, name)
    where is_proven
),

misread as (
    select path, record_number, first(name order by unprinted.letters <> lacking.letters, name) as printed_name
    from unprinted
    inner join lacking using (path, manual)
    where unprinted.letters = lacking.letters or unprinted.key_id = lacking.key_id
    group by path, record_number
)

select extractions.* replace (coalesce(printed_name, name) as name)
from ubx.key_extractions as extractions
left join misread using (path, record_number)

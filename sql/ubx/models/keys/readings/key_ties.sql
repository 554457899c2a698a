-- One version of a key, and the verdict of its own manual. A proven row `confirms` or `refutes`. A clear row that is
-- printed only once confirms an independent reading. A name is `invented` if a manual with proven keys has no row for
-- it, and no unproven row for its id. Otherwise the page is `unsure`, or there is none.
with pages as (
    select subject, key_id, encoding, unit_key, is_clear, is_proven, page, box
    from ubx.key_readings
    inner join (select reading_id, is_clear, is_proven, page, box from ubx.printed_keys) using (reading_id)
),

unproven_ids as (
    select distinct manual, stated.key_id from ubx.printed_keys where not is_proven
),

proven_manuals as (
    select distinct manual from ubx.printed_keys where is_proven
)

select
    reading_id,
    page,
    box,
    pages.unit_key as printed_unit_key,
    stated_name = name and readings.encoding = pages.encoding and coalesce(readings.unit_key = pages.unit_key, true) as agrees,
    case
        when is_proven then if(agrees, 'confirms', 'refutes')
        when is_clear and agrees and (origin = 'delivered' or extractor = 'person') then 'confirms'
        when pages.subject is not null or unproven_ids.manual is not null then 'unsure'
        when proven_manuals.manual is not null then 'invented'
        else 'no page'
    end as verdict,
    verdict in ('confirms', 'refutes', 'invented') as is_decided_by_page
from ubx.key_readings as readings
left join unproven_ids using (manual, key_id)
left join proven_manuals using (manual)
left join pages using (subject)

-- A scale, a bit range or a unit with no page of its own differs from another manual's page or from other manuals.
-- severity: warn
-- on: ubx.details
-- into: qc_ubx.final_findings
with worded as (
    select
        vote_id,
        fingerprint,
        stated.layout_id,
        coalesce(stated.printed, 'absent') as found,
        case when winner is not null then coalesce(winner.printed, 'absent') end as expected,
        format('T{} is {}, but ', stated.what[2:], found) || case
            when winner is not null then format(
                'the export follows {}, where {} is {}',
                winner.support, if(lower(winner.what) = lower(stated.what), 'it', winner.what), expected
            )
            when refutation is not null then support || ', so it is withheld'
            when status = 'disputed' then format('only {} give that, so it is withheld. Add a PDF or correct it', support)
            else 'a page has something else, so it is withheld'
        end as message
    from ubx.detail_verdicts
    inner join ubx.detail_statements as stated using (vote_id, fingerprint, field_key, kind, bit_key, value_key)
    where not is_exported and stated.is_sound and manual_count > 0
)

select subject, worded.message, expected, found
from ubx.final_ballots
inner join worded using (vote_id, fingerprint, layout_id)
where status <> 'flagged' and not is_on_page

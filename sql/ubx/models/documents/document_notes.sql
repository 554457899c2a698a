-- One protocol note as it is exported: an earlier ruling as it was written, or a new one for an adjudicated message.
-- An undecided case names no canonical_source, so copying the file to the inputs decides nothing by accident.
with earlier as (
    select note_number, original::json as note, list(vote_id order by vote_id) as vote_ids
    from ubx.notes
    left join ubx.note_votes using (note_number)
    group by all
),

adjudicated as (
    select
        (select count(*) from ubx.notes) + row_number() over (order by message, version, variant) as note_number,
        json_object(
            'message', message,
            'protocol_version', version,
            'variant', variant,
            'issue', 'The layout differs between manuals, with no new version',
            'details', 'In the other manuals: ' || array_to_string(discrepancies, '. In others: '),
            'older_manuals', older_manuals,
            'newer_manuals', newer_manuals,
            'recommendation', case ruling
                when 'undecided' then 'The order of the manuals is unknown. Name the canonical_source.'
                when 'person' then 'A person chose the canonical_source: ' || choice_reason
                else 'Use the canonical layout, and an alternative for the firmware that has it.'
            end,
            'canonical_source', case when ruling <> 'undecided' then canonical_source end
        ) as note,
        [vote_id] as vote_ids
    from ubx.adjudications
    where ruling <> 'protocol_note'
)

select * from earlier
union all by name
select * from adjudicated

-- One usable reading with what supports it, or one table that the extraction lacks. A consensus supports nothing once
-- the project's own checks withhold too many of its votes.
-- into: qc_ubx.readings
with readings as (
    select
        reading_id, subject, manual, origin, extractor, arrival, layout_id, vote_id, path, layout_id is null as is_empty,
        lost.vote_id is not null and is_in_consensus as has_lost_votes,
        case
            when verdict in ('confirms', 'misprint') then 'source'
            when is_supported then 'text'
            when is_printed_somewhere or is_in_consensus and not has_lost_votes then 'vote'
        end as support,
        'page ' || coalesce(ties.page, sightings.page) as place
    from ubx.readings
    left join ubx.page_ties as ties using (reading_id)
    left join ubx.text_support as sightings using (reading_id)
    left join (
        select reading_id, vote_id, is_in_consensus, is_printed_somewhere from ubx.reading_standings
    ) using (reading_id)
    left join ubx.lost_consensuses as lost using (vote_id)
    anti join ubx.qc_absent_subjects using (subject)
    where is_usable

    union all by name

    select subject, manual
    from ubx.subject_tables
    anti join (from ubx.made_readings where is_usable and origin <> 'attempt') using (subject)
    where not is_delivered
)

select
    readings.* exclude (manual, has_lost_votes),
    source_path,
    case
        when reading_id is null then 'The manual has this table, but there is no reading of it'
        when support = 'source' then 'Matches the table on ' || place
        when support = 'text' then format('Read by an LLM and found in the text from {}, but no proven table confirms it', place)
        when support = 'vote' then 'Agrees with other manuals, but no page of its own confirms it'
        when has_lost_votes then 'Passes the checks, but too many of the manuals that agree with it are withheld'
        else 'Passes the checks, but no page and no consensus supports it'
    end as reason
from readings
left join ubx.manuals using (manual)

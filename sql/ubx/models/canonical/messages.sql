-- One canonical message. `status` is `verified` (by a page), `accepted` (as misprinted, or by a person),
-- `consistent` (by a vote), `unverified`, `disputed` (manuals differ and nothing decides),
-- `single_source` or `single_source_verified`.
-- `confidence` is the share of manuals that agree, scaled down below the number that a consensus needs; a page makes it
-- 1. `aliases` are the names that its sources were delivered under. Join the other canonical models by `vote_id`.
-- A reading that was shown the consensus adds to `agreement_count` only where a proven table confirms it.
-- columns: message varchar, variant varchar, version integer, fingerprint varchar, agreement_count bigint,
-- columns: total_count bigint, confidence double, status varchar, confidence_level varchar, vote_id varchar,
-- columns: version_field varchar, is_version_stated boolean, selector_field varchar, selector_value integer,
-- columns: aliases varchar[], note_numbers bigint[]
with names as (
    select
        vote_id,
        message,
        bool_or(role = 'source') as is_alias,
        count(*) filter (
            role = 'source' and (is_on_page or saw_consensus is not true)
            and (not is_waived or subject in (select subject from ubx.winners))
        ) as agreement_count,
        count(*) as total_count
    from ubx.message_sources
    left join ubx.text_support using (reading_id)
    group by vote_id, message
),

counts as (
    select
        vote_id,
        sum(agreement_count)::bigint as agreement_count,
        sum(total_count)::bigint as total_count,
        list(message order by message) filter (is_alias) as aliases
    from names
    group by vote_id
),

notes as (
    select vote_id, list(note_number order by note_number) as note_numbers from ubx.note_votes group by vote_id
)

select
    variants.name as message,
    variant,
    variants.version,
    fingerprint,
    agreement_count,
    total_count,
    case
        when winners.is_on_page and ruling is distinct from 'undecided' then 1.0
        else round(agreement_count / greatest(total_count, consensus_manuals), 3)
    end as confidence,
    case
        when is_disputed or ruling = 'undecided' then 'disputed'
        when winners.status = 'accepted' then 'accepted'
        when total_count = 1 and (winners.is_on_page or winners.subject in (from ubx.second_passes))
            then 'single_source_verified'
        when total_count = 1 then 'single_source'
        when winners.is_on_page then 'verified'
        else winners.status
    end as status,
    case
        when confidence >= 0.9 then 'high'
        when confidence >= consensus_share then 'medium'
        else 'low'
    end as confidence_level,
    vote_id,
    formats.version_field,
    formats.is_version_stated,
    case when selector_value is not null then selector_field end as selector_field,
    selector_value,
    aliases,
    coalesce(note_numbers, []) as note_numbers
from ubx.winners as winners
inner join ubx.variants as variants using (vote_id)
inner join (select reading_id, format_id from ubx.reading_votes) using (reading_id)
inner join (select * exclude (fingerprint) from ubx.format_votes) as formats using (vote_id, format_id)
inner join counts using (vote_id)
left join notes using (vote_id)
cross join settings.ubx
order by message, variants.version, variant

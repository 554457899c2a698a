-- One form in which unflagged manuals have a key: an id, type, scale and unit. The first by `precedence` is canonical:
-- the latest firmware's page, or else what most manuals give. Versions are compared within a line, and dates across lines.
with placed as (
    select
        keys.*, firmware, published_from,
        try_cast(protocol_version as decimal(9, 4)) as protocol_number,
        is_trusted(status) as is_trusted,
        coalesce(
            protocol_number < max(protocol_number) over (partition by name, is_trusted, floor(protocol_number))
            or firmware_number < max(firmware_number) over (partition by name, is_trusted, firmware_line),
            false
        ) as is_superseded
    from ubx.key_subjects as keys
    inner join ubx.manuals using (manual)
    where status <> 'flagged' and reading_id is not null
),

ranked as (
    select *, row_number() over (
        partition by name
        order by is_trusted desc, is_on_page desc, is_superseded, published_from desc nulls last, manual desc
    ) as manual_rank
    from placed
),

forms as (
    select
        name,
        fingerprint,
        first(subject order by not is_on_page and unit is null, manual_rank) as subject,
        list(struct_pack(subject, manual_rank) order by manual_rank) as members,
        list(manual order by manual) as manuals,
        coalesce(list(distinct firmware order by firmware) filter (firmware is not null), []) as firmware,
        count(*) as agreement_count,
        count(unit) as unit_count,
        sum(count(*)) over (partition by name)::bigint as total_count,
        min(manual_rank) filter (is_trusted) as trusted_rank,
        case
            when bool_or(status in ('verified', 'repaired')) then 'verified'
            when bool_or(is_trusted) then 'accepted'
            when bool_or(status = 'consistent') then 'consistent'
            when count(*) over (partition by name) > 1 then 'disputed'
            when count(*) = 1 then 'single_source'
            else 'unverified'
        end as status
    from ranked
    group by name, fingerprint
)

select
    * exclude (trusted_rank),
    row_number() over (
        partition by name order by trusted_rank nulls last, status <> 'consistent', agreement_count desc, fingerprint
    ) as precedence
from forms

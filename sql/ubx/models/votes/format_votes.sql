-- One format and the vote that it belongs to. A selector or a length parts a name's votes only where some manual has
-- tables that differ in it; otherwise a wrong length would escape the vote as a variant of its own. Where one
-- manual still prints several layouts in a vote, each but the first is a variant that is named by its fingerprint.
with varied as (
    select name from ubx.formats
    where sound_count > 0 and not is_empty
    group by name
    having count(distinct (selector_value, length_key)) > 1
),

witnesses as (
    select name, format_id, manual, origin
    from ubx.reading_formats
    semi join varied using (name)
    where is_sound and is_first_hand
),

parted_by_selector as (
    select distinct name, version, has_version, true as by_selector
    from ubx.formats
    inner join witnesses using (name, format_id)
    where not is_empty
    group by name, version, has_version, manual
    having min(selector_value) < max(selector_value)
),

selected as (
    select
        *,
        case when by_selector then coalesce(lower(selector_field) || selector_value, '') else '' end as selector_key
    from ubx.formats
    left join parted_by_selector using (name, version, has_version)
),

parted_by_length as (
    select distinct name, version, has_version, selector_key, true as by_length
    from selected
    inner join witnesses using (name, format_id)
    where not is_empty
    group by name, version, has_version, selector_key, manual, origin
    having min(length_key) < max(length_key)
),

measured as (
    select
        selected.* exclude (by_selector),
        concat_ws(
            ' ', name, 'v' || version, case when not has_version then 'unversioned' end, nullif(selector_key, ''),
            case when by_length or is_empty then length_key end
        ) as family
    from selected
    left join parted_by_length using (name, version, has_version, selector_key)
),

parted_by_layout as (
    select distinct family, fingerprint, left(fingerprint, 8) as layout_key
    from measured
    inner join (select *, message_key as name, layout_id as format_id from ubx.printed_tables) using (name, format_id)
    semi join (from ubx.table_proofs where is_proven) using (table_id)
    qualify fingerprint > min(fingerprint) over (partition by family, manual)
)

select measured.* exclude (family), layout_key, concat_ws(' ', family, layout_key) as vote_id
from measured
left join parted_by_layout using (family, fingerprint)

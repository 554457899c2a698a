-- One value that is stated for a detail of a published layout, with what speaks for and against it. The strongest
-- statement of it gives its wording. A manual that names neither a range nor its bits is not against it, because
-- firmware gains flags. Nor is one that puts it outside the field.
with candidates as (
    select
        * exclude (manual_count, precedence, layout_id),
        case when is_sound then precedence end as precedence,
        coalesce(sum(manual_count) filter (is_sound) over same_value, 0) as backing_count
    from ubx.detail_statements
    where value_key is not null
    window same_value as (partition by vote_id, fingerprint, field_key, kind, bit_key, value_key)
    qualify row_number() over (
        same_value order by is_sound desc, precedence nulls last, fault is null, manual_count desc, layout_id, bit_number
    ) = 1
),

rivals as (
    select
        vote_id, fingerprint, field_key, kind, mine.bit_key, mine.value_key,
        any_value(other.manual_count) as manual_count,
        min(other.precedence) filter (other.is_sound) as precedence
    from candidates as mine
    inner join ubx.detail_statements as other using (vote_id, fingerprint, field_key, kind)
    where ubx_are_rivals(mine, other) and other.is_outside is not true
    group by vote_id, fingerprint, field_key, kind, mine.bit_key, mine.value_key, other.definition_id, other.source is null
),

against as (
    select
        vote_id, fingerprint, field_key, kind, bit_key, value_key,
        sum(manual_count) as rival_count,
        min(precedence) as rival_precedence
    from rivals
    group by all
)

select
    candidates.*,
    rival_precedence,
    backing_count + coalesce(rival_count, 0) as total_count
from candidates
left join against using (vote_id, fingerprint, field_key, kind, bit_key, value_key)

-- One value that is stated for a detail of a published layout, its status, and the `support` for that in words. It is
-- `verified` by a page, `accepted` from a person, `consistent` by a consensus, or `unverified` with nothing against it.
-- Those are exported, and no two of them are rivals. The rest are `disputed`, `flagged`, `superseded` (only an older page
-- has it) or `outranked`.
with judged as (
    select
        tallies.*,
        refutation,
        case
            when precedence < coalesce(rival_precedence, precedence + 1)
                then if(precedence < 1::bigint << 32, 'verified', 'accepted')
            when precedence < 1::bigint << 32 then 'superseded'
            when rival_precedence is not null or refutation is not null then 'outranked'
            when not is_sound then 'flagged'
            when backing_count >= consensus_manuals and backing_count / total_count >= consensus_share then 'consistent'
            when backing_count = total_count then 'unverified'
            else 'disputed'
        end as own_status,
        own_status in ('verified', 'accepted', 'consistent', 'unverified') as is_exported,
        case
            when precedence is not null then source
            when refutation is not null then refutation || ' does not have it'
            when not is_sound then coalesce('it ' || fault, 'another range of its field is wrong')
            else format('{} of {} manuals', backing_count, total_count)
        end as support
    from ubx.detail_tallies as tallies
    left join ubx.unprinted_bits using (vote_id, fingerprint, field_key, kind, bit_key)
    cross join settings.ubx
),

beaten as (
    select
        vote_id, fingerprint, field_key, kind, mine.bit_key, mine.value_key,
        first(
            {'what': other.what, 'printed': other.printed, 'support': other.support}
            order by mine.bit_key = other.bit_key desc, other.bit_key
        ) as winner
    from judged as mine
    inner join judged as other using (vote_id, fingerprint, field_key, kind)
    where other.is_exported and ubx_are_rivals(mine, other)
    group by all
)

select
    judged.* exclude (own_status),
    winner,
    if(winner is not null and own_status in ('flagged', 'disputed'), 'outranked', own_status) as status
from judged
left join beaten using (vote_id, fingerprint, field_key, kind, bit_key, value_key)

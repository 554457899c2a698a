-- A fingerprint that a protocol note vouches for: that of its canonical source, or the usual one among its newer or its
-- older manuals. The lower `precedence`, the stronger its claim to be canonical.
with mentions as (
    select note_number, 1 as precedence, canonical_source as short_name from ubx.notes
    union all
    select note_number, 2, unnest(newer_manuals) from ubx.notes
    union all
    select note_number, 3, unnest(older_manuals) from ubx.notes
),

counts as (
    select vote_id, note_number, precedence, fingerprint, count(distinct manual) as manual_count
    from mentions
    inner join ubx.note_votes using (note_number)
    inner join ubx.ballots using (vote_id)
    where is_sound and contains(ubx_words(manual), ubx_words(short_name))
    group by vote_id, note_number, precedence, fingerprint
    qualify row_number() over (
        partition by vote_id, note_number, precedence order by manual_count desc, fingerprint
    ) = 1
)

select vote_id, fingerprint, min(precedence) as precedence
from counts
group by all

-- A protocol note and a vote that it is about.
with names as (
    select distinct vote_id, unnest([message_key, name]) as message_key
    from ubx.voted_layouts
    inner join ubx.variants using (vote_id)
)

select note_number, vote_id
from ubx.notes as notes
inner join names using (message_key)
inner join ubx.variants as variants using (vote_id)
where coalesce(notes.version = variants.version, true) and coalesce(notes.variant = variants.variant, true)

-- One field whose bits, scale or unit a person set, in a reading that is in use and not flagged. The latest is first
-- in `precedence`.
with cells as (
    select attempt_id as reading_id, created_at, unnest(reading.corrected_cells) as cell from raw.ubx_attempts
)

select distinct
    vote_id, fingerprint, manual, reading_id as definition_id, ballots.layout_id, row_number, field_key,
    cell.column as kind,
    dense_rank() over (order by created_at desc, reading_id desc) as precedence
from cells
inner join ubx.final_ballots as ballots using (reading_id)
inner join ubx.layout_fields as fields
    on ballots.layout_id = fields.layout_id and cell.block = block and cell.field_name = fields.name
inner join (select layout_id as compared_id, row_number, field_key from ubx.compared_fields) using (row_number)
where status <> 'flagged' and cell.column in ('bits', 'scale', 'unit') and compared_id = ballots.layout_id

-- One table that is evidence for the details of its layout, in whichever manual. `precedence` is 1 for that of the
-- latest firmware, or of the manual that a person made canonical. A table whose subject the project's own check
-- withholds is none.
with tables as (
    select vote_id, reading_id as table_id from ubx.reading_votes where origin = 'printed' and verdict = 'confirms'
    union
    select vote_id, table_id
    from (select vote_id, reading_id from ubx.subjects where is_on_page)
    inner join ubx.page_ties using (reading_id)
),

withheld as (
    select table_id from ubx.subjects where status = 'flagged' and checked_status <> 'flagged'
),

placed as (
    select
        vote_id, fingerprint, table_id, table_number, layout_id, manual, published, firmware_number,
        coalesce(manual = chosen_manual, false) as is_chosen,
        try_cast(protocol_version as decimal(9, 4)) as protocol_number,
        coalesce(
            protocol_number < max(protocol_number) over (partition by vote_id, fingerprint, floor(protocol_number))
            or firmware_number < max(firmware_number) over (partition by vote_id, fingerprint, firmware_line),
            false
        ) as is_superseded
    from tables
    anti join withheld using (table_id)
    inner join ubx.printed_tables using (table_id)
    inner join ubx.manuals using (manual)
    inner join ubx.layouts using (layout_id)
    left join ubx.choices using (vote_id, fingerprint)
)

select
    vote_id, fingerprint, table_id, layout_id, manual,
    row_number() over (
        partition by vote_id, fingerprint
        order by is_chosen desc, is_superseded, published desc nulls last, manual desc, table_number
    ) as precedence
from placed

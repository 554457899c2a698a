-- One row of a reading and the source's row that fits it best. Two rows that their figures pair crosswise are put back
-- in the page's order, unless their labels say that they only changed places.
with chosen as (
    select
        reading_id,
        unnest(finance_one_to_one(list([row_number, source_row] order by score desc, row_number, source_row))) as pair
    from finance.row_candidates
    group by reading_id
),

matches as (
    select
        reading_id, pair[1] as row_number, pair[2] as source_row, own.label_key as own_key,
        printed.label_key as printed_key
    from chosen
    inner join finance.readings using (reading_id)
    inner join finance.table_rows as own on reading_id = own.table_id and pair[1] = own.row_number
    inner join finance.table_rows as printed on source_id = printed.table_id and pair[2] = printed.row_number
),

reworded as (
    select * from matches where own_key <> printed_key and printed_key <> ''
),

crossed as (
    select
        this.reading_id,
        this.row_number,
        other.source_row,
        finance_likeness(this.own_key, other.printed_key) + finance_likeness(other.own_key, this.printed_key)
        - finance_likeness(this.own_key, this.printed_key) - finance_likeness(other.own_key, other.printed_key) as gain
    from reworded as this
    inner join reworded as other using (reading_id)
    where
        (this.row_number - other.row_number) * (this.source_row - other.source_row) < 0
        and (
            gain > 0.5 or gain >= 0
            and abs(this.row_number - other.row_number) + abs(this.source_row - other.source_row) = 2
        )
    qualify row_number() over (partition by this.reading_id, this.row_number order by gain desc, other.source_row) = 1
)

select reading_id, row_number, coalesce(crossed.source_row, matches.source_row) as source_row
from matches
left join crossed using (reading_id, row_number)

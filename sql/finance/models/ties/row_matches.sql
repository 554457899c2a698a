-- One row of a reading and the same line in its source. Rows that neither label nor figures paired are the same line
-- when their labels are alike, or when they stand alone between the same neighbours.
with own as (
    select
        reading_id, source_id, lines.row_number, label_key, source_row,
        coalesce(lag(source_row) over in_order, if(lines.row_number = 1, 0, null)) as row_above,
        lead(source_row) over in_order as row_below
    from finance.readings
    inner join finance.table_rows as lines on reading_id = table_id
    left join finance.first_row_matches using (reading_id, row_number)
    window in_order as (partition by reading_id order by lines.row_number)
),

offers as (
    select
        reading_id,
        own.row_number,
        printed.row_number as source_row,
        finance_likeness(own.label_key, printed.label_key) as likeness,
        coalesce(
            printed.row_number = row_above + 1 and printed.row_number = coalesce(row_below, row_above + 2) - 1, false
        ) as is_in_place
    from own
    inner join finance.table_rows as printed on source_id = table_id
    anti join finance.first_row_matches as taken
        on own.reading_id = taken.reading_id and printed.row_number = taken.source_row
    where own.source_row is null and (likeness >= 0.6 or is_in_place)
),

late as (
    select reading_id, unnest(finance_one_to_one(list(
        [row_number, source_row] order by likeness + is_in_place::integer desc, row_number, source_row
    ))) as pair
    from offers
    group by reading_id
)

select reading_id, row_number, source_row from finance.first_row_matches
union all
select reading_id, pair[1], pair[2] from late

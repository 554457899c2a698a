-- One place where a row and a column of a reading meet those of its source, and what each has there.
-- A whole row may have the other sign where conventions differ. In a profit and loss statement that is a cost which
-- the page leaves outside its sums, or a row that the page subtracts, if a formula of the reading tests its sign.
-- Elsewhere a row may keep the sign that is printed.
with subtracted as (
    select distinct table_id, term.row_number
    from (select table_id, unnest(terms) as term from finance.table_rows)
    where term.sign = -1
),

places as (
    select
        matches.reading_id, source_id, matches.row_number, source_row, column_number, source_column, own.label,
        coalesce(differs_from_own, false) as differs_from_own,
        case
            when signs.sign is not null and is_plain then statement = 'pl' and printed.sign = -1 and not printed.is_in_sum
            when printed.sign = -1 then statement <> 'pl' or not printed.is_in_sum
            else statement = 'pl' and subtracted.row_number is not null and own.is_in_sum
        end as may_turn
    from finance.row_matches as matches
    inner join finance.column_matches using (reading_id)
    inner join finance.readings using (reading_id)
    inner join finance.table_rows as own on matches.reading_id = own.table_id and matches.row_number = own.row_number
    inner join finance.table_rows as printed on source_id = printed.table_id and source_row = printed.row_number
    left join finance.reading_signs as signs on (matches.reading_id, matches.row_number) = (signs.reading_id, signs.row_number)
    left join subtracted on source_id = subtracted.table_id and source_row = subtracted.row_number
    where source_column is not null
),

compared as (
    select
        places.*,
        if(differs_from_own, -own.value, own.value) as value,
        printed.value as printed_value,
        printed.page,
        printed.box,
        printed.doubt as source_doubt,
        may_turn and coalesce(
            sum(sign(own.value) * sign(printed.value) * if(differs_from_own, -1, 1)) over (
                partition by reading_id, places.row_number
            ) < 0, false
        ) as is_turned
    from places
    left join finance.table_cells as own
        on reading_id = own.table_id and places.row_number = own.row_number and places.column_number = own.column_number
    left join finance.table_cells as printed
        on source_id = printed.table_id and source_row = printed.row_number and source_column = printed.column_number
)

select
    compared.* exclude (may_turn, printed_value, differs_from_own),
    heading,
    if(is_turned, -printed_value, printed_value) as source_value,
    coalesce(value, 0) = coalesce(source_value, 0) as is_equal
from compared
inner join finance.table_columns as headed
    on reading_id = headed.table_id and compared.column_number = headed.column_number

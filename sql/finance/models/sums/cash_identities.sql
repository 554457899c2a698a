-- One column's test that the three cash flows give the net change, or that opening cash rolls to closing. Exchange and
-- like rows may come between: the lines after the last flow, or whatever else the total's own sound formula adds.
with tests as (
    select table_id, column_number, figures, row_numbers, half_unit, unnest([
        {
            'identity': 'net_change', 'total': 'net_cash_change', 'parts': ['cfo', 'cfi', 'cff'],
            'wording': 'The net change in cash is {} but the three cash flows give {}'
        },
        {
            'identity': 'cash_roll', 'total': 'cash_end',
            'parts': if(
                figures['net_cash_change'] is null, ['cash_start', 'cfo', 'cfi', 'cff'],
                ['cash_start', 'net_cash_change']
            ),
            'wording': 'Closing cash is {} but opening cash and the change give {}'
        }
    ], max_depth := 2)
    from finance.key_figures
    semi join (select table_id from finance.tables where statement = 'cf') using (table_id)
),

plain as (
    select
        table_id, column_number, identity, wording, half_unit,
        figures[total] as stated,
        list_sum(list_transform(parts, lambda name: figures[name])) as computed,
        row_numbers[total] as total_row,
        list_transform(parts, lambda name: row_numbers[name]) as part_rows,
        greatest(row_numbers['cfo'], row_numbers['cfi'], row_numbers['cff']) as last_flow_row
    from tests
    where stated is not null and list_count(part_rows) = len(parts)
),

like_rows as (
    select
        plain.table_id, plain.column_number, identity,
        list(value) as like_figures,
        sum(value) as all_like,
        sum(value) filter (row_number > list_max(part_rows) or row_number > part_rows[2]) as later_like
    from plain
    inner join finance.table_rows as lines using (table_id)
    inner join finance.table_cells as cells using (table_id, row_number, column_number)
    where
        (row_number > last_flow_row and row_number < total_row or key_name = 'fx_effect_on_cash')
        and not is_total and value <> 0 and coalesce(key_name, '') not in ('cash_start', 'cash_end', 'net_cash_change')
    group by all
)

select
    plain.table_id,
    plain.column_number,
    identity,
    plain.stated,
    plain.computed,
    wording,
    list_append(plain.part_rows, total_row) as member_rows,
    coalesce(sums.holds and list_has_all(sums.part_rows, plain.part_rows), false) or list_bool_or(list_transform(
        list_concat([0, all_like, later_like], like_figures),
        lambda extra: abs(plain.stated - plain.computed - extra) <= half_unit * (
            len(member_rows) + coalesce(len(like_figures), 0)
        )
    )) as holds
from plain
left join like_rows using (table_id, column_number, identity)
left join finance.table_sums as sums
    on plain.table_id = sums.table_id and plain.column_number = sums.column_number and total_row = sums.row_number

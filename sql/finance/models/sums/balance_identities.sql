-- One column of a balance sheet whose two sides can be compared: by their printed totals, by net assets against equity,
-- or by assets against equity plus liabilities. Failing those, two separate totals that are equal are its sides.
with sides as (
    select
        table_id,
        column_number,
        half_unit,
        case
            when stated_assets + figures['total_equity_and_liabilities'] is not null then {
                'stated': stated_assets, 'computed': figures['total_equity_and_liabilities'], 'is_printed': true,
                'wording': 'Assets are {} but equity and liabilities are {}'
            }
            when figures['net_assets'] + stated_equity is not null then {
                'stated': figures['net_assets'], 'computed': stated_equity, 'is_printed': false,
                'wording': 'Net assets are {} but equity is {}'
            }
            else {
                'stated': stated_assets, 'computed': equity_and_liabilities, 'is_printed': false,
                'wording': 'Assets are {} but equity and liabilities are {}'
            }
        end as side,
        list_filter(list_transform(
            ['total_assets', 'total_equity_and_liabilities', 'net_assets', 'total_liabilities', 'total_equity'],
            lambda name: row_numbers[name]
        ), lambda number: number is not null) as member_rows
    from finance.bs_formats
    inner join finance.key_figures using (table_id, column_number)
),

twin_totals as (
    select table_id, column_number, value
    from finance.table_rows
    inner join finance.table_cells using (table_id, row_number)
    where is_total and not is_part and not is_memo and value <> 0
    group by table_id, column_number, value
    having count(*) > 1 or bool_or(len(terms) = 1)
    qualify row_number() over (partition by table_id, column_number order by abs(value) desc, value) = 1
)

select
    table_id,
    column_number,
    'balance' as identity,
    coalesce(side.stated, value) as stated,
    coalesce(if(side.is_printed, side.computed, value), side.computed) as computed,
    side.wording,
    member_rows,
    value is not null and not side.is_printed
    or abs(side.stated - side.computed) <= half_unit * if(side.is_printed, 2, 6) as holds
from sides
left join twin_totals using (table_id, column_number)
where holds is not null

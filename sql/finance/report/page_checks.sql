-- One row per check whose `found` is what was extracted and whose `expected` is what the page prints.
select unnest([
    'finance_column_differs', 'finance_figure_differs', 'finance_figure_not_on_page', 'finance_row_invented',
    'finance_row_missing', 'finance_unit_differs'
]) as check_name

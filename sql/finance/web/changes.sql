-- One difference from the page in a delivered reading which an attempt has replaced. A sum that failed is none: its
-- total may have been right.
select message, found as before, expected as after, page, box
from qc_finance.graded_readings
inner join qc_finance.reading_findings using (reading_id)
where subject = $subject and is_best_delivered and not is_in_use and check_name in (
    'finance_column_differs', 'finance_figure_differs', 'finance_figure_not_on_page', 'finance_name_differs',
    'finance_row_invented', 'finance_row_missing', 'finance_unit_differs'
)
order by position, page, box[2], message

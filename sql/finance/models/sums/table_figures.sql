-- One table, with its unsigned figures from top to bottom. Zeros and dashes are left out.
select table_id, flatten(list(figures order by row_number)) as figures
from finance.table_rows
group by table_id

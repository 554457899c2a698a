-- One figure of the table on a page. An extraction has costs negative, and the reader's own copy has them as printed.
select 'figure' as kind, if(is_from_reader or value is null, cells.text, regexp_replace(value::varchar, '\.0*$|(\.\d*[1-9])0+$', '\1')) as entry, box
from (select source_id, is_from_reader from finance.in_use where subject = $subject)
inner join finance.table_cells as cells on source_id = table_id
where page = $page and box is not null

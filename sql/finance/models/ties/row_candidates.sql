-- One row of a reading and one row of its source that may be the same line: they share their label or a figure.
-- The label counts for more, so that figures on the wrong line are not taken for a paraphrase.
with printed as (
    select table_id as source_id, row_number as source_row, label_key, figures, list_unique(figures) as figure_count
    from finance.table_rows
),

own as (
    select reading_id, source_id, row_number, label_key, figures, list_unique(figures) as figure_count
    from finance.readings
    inner join finance.table_rows on reading_id = table_id
),

links as (
    select reading_id, source_id, row_number, source_row, 0 as share
    from own
    inner join printed using (source_id, label_key)
    where label_key <> ''
    union all
    select reading_id, source_id, row_number, source_row, 1
    from (select reading_id, source_id, row_number, unnest(list_distinct(figures)) as figure from own)
    inner join (select source_id, source_row, unnest(list_distinct(figures)) as figure from printed) using (source_id, figure)
),

pairs as (
    select reading_id, source_id, row_number, source_row, sum(share) as shared_count from links group by all
)

select
    reading_id,
    row_number,
    source_row,
    own.label_key = printed.label_key and own.label_key not in ('', 'total', 'subtotal') as has_label,
    shared_count / greatest(own.figure_count, printed.figure_count, 1) as figure_share,
    finance_likeness(own.label_key, printed.label_key) as likeness,
    2 * has_label::integer + 2 * figure_share + likeness - abs(row_number - source_row) / 1000 as score
from pairs
inner join own using (reading_id, source_id, row_number)
inner join printed using (source_id, source_row)
where has_label or figure_share >= 0.5
-- Rows that all look alike would offer every pair.
qualify row_number() over (partition by reading_id, row_number order by score desc, source_row) <= 12

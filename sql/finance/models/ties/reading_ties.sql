-- One reading that has a source, and what that source can say about it.
-- A proven source confirms and refutes. One that is not proven still confirms a reading that equals it and whose own
-- formulas prove the table. A table that does not add up is the report's error only if two independent readings of the
-- PDF agree: its text and an extraction, or its text and OCR. An LLM's answer is a witness to neither.
with differences as (
    select reading_id from finance.cell_ties where not is_equal
    union
    select reading_id from finance.unmatched_rows where kind in ('missing', 'invented')
    union
    select reading_id from finance.column_matches where verdict in ('moved', 'absent')
),

summed_figures as (
    select table_id, list_sort(list((last_day(period_end), months, abs(value)))) as printed
    from finance.table_cells
    inner join finance.table_columns using (table_id, column_number)
    inner join finance.table_rows using (table_id, row_number)
    semi join (select source_id as table_id from finance.sources where has_failing_sum) using (table_id)
    where value <> 0 and measure = 'money' and not is_memo
    group by table_id
),

read_twice as (
    select unnest(list(source_id)) as source_id
    from finance.sources
    inner join summed_figures on source_id = table_id
    group by filing, statement, printed
    having count(distinct origin) > 1 and bool_or(origin = 'evidence')
)

select
    reading_id,
    source_id,
    not is_from_reader as is_independent,
    sources.is_proven and not coalesce(has_slipped_labels, false) as can_refute,
    is_legible and differences.reading_id is null as agrees,
    agrees and coalesce(extractor, 'reader') in ('reader', 'person') as is_witness,
    can_refute or is_witness and proofs.doubt is null as is_confirmed,
    is_witness and proofs.has_failing_sum and (
        is_independent and (is_sound_text or sources.origin = 'evidence')
        or read_twice.source_id is not null
    ) as is_source_error,
    is_sound_text,
    sources.pages as source_pages,
    if(has_slipped_labels, 'its OCR text has the same figures beside other labels', sources.doubt) as source_doubt
from finance.readings as readings
inner join finance.sources as sources using (source_id)
inner join finance.table_proofs as proofs on reading_id = table_id
left join differences using (reading_id)
left join finance.label_slips using (reading_id)
left join read_twice using (source_id)

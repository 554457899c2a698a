-- One usable reading with its grade. A subject uses its best; ties go to a person's latest, then the
-- delivered one, then the earliest.
with errors as (
    select
        reading_id,
        count(*) filter (explanation is null) as unexplained_count,
        count(explanation) as explained_count,
        first(message order by explanation is not null, page is null, check_name, message) as first_error
    from ubx.reading_findings
    where severity = 'error'
    group by reading_id
),

graded as (
    select
        reading_id, subject, origin, arrival, readings.layout_id, vote_id, first_error,
        origin = 'attempt' and readings.extractor = 'person' as is_corrected,
        coalesce(ties.page, support.page) as page,
        coalesce(is_supported, false) as is_in_text,
        coalesce(unexplained_count, 0) > 0 as has_unexplained_error,
        coalesce(explained_count, 0) > 0 as has_explained_error,
        case
            when has_unexplained_error then 'failing'
            when verdict in ('confirms', 'misprint') then 'verified'
            when is_in_consensus or is_printed_somewhere or is_supported then 'consistent'
            else 'unverified'
        end as grade
    from ubx.readings as readings
    left join errors using (reading_id)
    left join ubx.page_ties as ties using (reading_id)
    left join ubx.text_support as support using (reading_id)
    left join (
        select reading_id, vote_id, is_in_consensus, is_printed_somewhere from ubx.reading_standings
    ) using (reading_id)
    where is_usable
)

select
    *,
    row_number() over best_first = 1 as is_in_use,
    origin <> 'attempt' and count(*) filter (origin <> 'attempt') over best_first = 1 as is_best_delivered
from graded
semi join ubx.subject_tables using (subject)
window best_first as (
    partition by subject
    order by grade_rank(grade), if(is_corrected, -arrival, 0), origin = 'attempt', layout_id is null, arrival
)

-- One delivered reading. Files and models that give the same name for a manual give readings of one subject.
-- A name that one file answers twice with different layouts is two subjects, the second marked ~2.
-- The answer is what was delivered: a review's correction counts only where its file holds no answer.
with answers as (
    select * exclude (layout) from ubx.extractions
    qualify kind <> 'review' or not bool_or(kind = 'answer') over (partition by path, manual, message_key)
),

distinct_answers as (
    select * from answers
    qualify row_number() over (partition by path, manual, message_key, kind, layout_id order by record_number) = 1
),

numbered as (
    select
        *,
        first(message) over (partition by manual, message_key order by path, record_number) as subject_message,
        case when kind = 'answer' and layout_id is not null then row_number() over (
            partition by path, manual, message_key, kind order by layout_id is null, record_number
        ) else 1 end as occurrence
    from distinct_answers
)

select
    format('{}:{}', path, record_number) as reading_id,
    format('ubx/{}/{}', manual, subject_message)
        || case when occurrence > 1 then '~' || occurrence else '' end as subject,
    manual,
    subject_message as message,
    message_key,
    extractor,
    layout_id,
    failure,
    problems,
    path,
    record_number
from numbered

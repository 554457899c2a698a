-- One delivered reading. Files and LLMs that give the same name for a manual give readings of one subject, however
-- they spell it, unless the spellings have different ids: those are different messages.
-- A name that one file answers twice with different layouts is two subjects, the second marked ~2.
-- The answer is what was delivered: a review's correction counts only where its file holds no answer.
with spelled as (
    select *, regexp_replace(upper(nfc_normalize(message)), '^UBX.', '') as own_spelling from ubx.extractions
),

answers as (
    select
        * exclude (ids, own_spelling),
        if(count(distinct ids) filter (kind = 'answer') over (partition by manual, message_key) > 1, own_spelling, '')
            as spelling
    from spelled
    qualify kind <> 'review' or not bool_or(kind = 'answer') over (partition by path, manual, message_key)
),

distinct_answers as (
    select * from answers
    qualify row_number() over (partition by path, manual, message_key, spelling, kind, layout_id order by record_number) = 1
),

numbered as (
    select
        * exclude (spelling) replace (
            first(message) over (partition by manual, message_key, spelling order by path, record_number) as message
        ),
        case when kind = 'answer' and layout_id is not null then row_number() over (
            partition by path, manual, message_key, spelling, kind order by layout_id is null, record_number
        ) else 1 end as occurrence
    from distinct_answers
)

select
    file_number || ':' || record_number as reading_id,
    concat('ubx/', manual, '/', nfc_normalize(message), case when occurrence > 1 then '~' || occurrence end) as subject,
    manual, message, message_key, extractor, definition_id, layout_id, failure, problems, path,
    (file_number << 32) + record_number as arrival
from numbered

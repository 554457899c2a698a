-- One label of a ticker's kind of statement, with the name that most of its extractions give it. A label that one
-- statement uses twice has no say, nor has a row none of whose figures is the page's, or whose name is wrong.
with misplaced as (
    select reading_id, row_number
    from finance.cell_ties
    group by all
    having not bool_or(is_equal)
    union
    select reading_id, row_number from finance.wrong_names
),

named as (
    select reading_id, row_number, ticker, statement, label_key, measure, canonical, key_name
    from (
        select reading_id, ticker, statement from finance.readings
        anti join finance.exclusions using (subject)
        where has_given_names
    )
    inner join finance.table_rows on reading_id = table_id
    qualify count(*) over (partition by reading_id, label_key) = 1
),

votes as (
    select ticker, statement, label_key, measure, canonical, key_name, count(*) as vote_count
    from named
    anti join misplaced using (reading_id, row_number)
    where label_key <> '' and canonical <> ''
    group by all
)

select * exclude (vote_count)
from votes
qualify row_number() over (partition by ticker, statement, label_key, measure order by vote_count desc, canonical) = 1

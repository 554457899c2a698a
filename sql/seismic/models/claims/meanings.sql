-- One row per text that a claim or a fact about it holds, with the terms that it means.
with texts as (
    select attribute, text from seismic.statements
    union
    select attribute, text from seismic.relevant_facts
),

spaced as (
    select attribute, text, seismic_spaced(text) as words from texts where text is not null
),

found as (
    select
        spaced.attribute, text, words,
        list([phrase, meaning] order by length(phrase) desc, phrase, meaning) filter (phrase is not null) as swaps
    from spaced
    left join seismic.phrases as phrases on spaced.attribute = phrases.attribute and contains(words, phrase)
    group by all
)

select
    attribute,
    text,
    seismic_wording(text, words) as wording,
    list_distinct(regexp_extract_all(
        lower(list_reduce([[words]] || coalesce(swaps, []), lambda done, swap: [replace(done[1], swap[1], swap[2])])[1]),
        '\S+'
    )) as terms
from found

-- What a fact states, in words.
create macro seismic_fact_value(fact_text, fact_number, fact_unit) as
coalesce(regexp_replace(fact_number::varchar, '\.0$', '') || coalesce(' ' || fact_unit, ''), fact_text, 'blank');

create macro seismic_fact_line(fact) as
fact['attribute'] || coalesce(' ' || if(fact['attribute'] <> 'processing_step', fact['label'], null), '')
|| if(fact['negated'], ' is not ', ' is ') || seismic_fact_value(fact['text'], fact['number'], fact['unit']);

-- The words of a card between a denial and the step that it denies. Null if no denial comes before the step.
create macro seismic_after_denial(step, card) as
regexp_extract_all(card, '(?i)\b(?:no|not|non|without|w/o|excluding|neither) ((?:[\w/-]+ )*?)' || regexp_escape(step), 1)[1];

-- The words before a step, at the mention that a denial follows if there is one.
create macro seismic_before_step(step, card) as coalesce(
    regexp_extract_all(card, '(?i)((?:[a-z/-]+ )*)' || regexp_escape(step) || '\W*(?:(?:was|is|has) )?(?:not?|none|off|out)\b', 1)[1],
    regexp_extract(card, '(?i)((?:[a-z/-]+ )*)' || regexp_escape(step), 1)
);

-- A denied step, with the words before it back to one that only denies or joins.
create macro seismic_qualified(step, words) as
regexp_replace(
    coalesce(words, ''),
    '(?i)^(.* )?(no|not|non|without|w/o|excluding|neither|nor|or|and|any|but|yes|none|applied|on|off|in|out|of|had|been|yet|-+) ', ''
) || step;

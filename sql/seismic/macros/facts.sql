-- What a fact states, in words.
create macro seismic_fact_value(fact_text, fact_number, fact_unit) as
coalesce(regexp_replace(fact_number::varchar, '\.0$', '') || coalesce(' ' || fact_unit, ''), fact_text, 'blank');

create macro seismic_fact_line(fact) as
fact['attribute'] || if(fact['negated'], ' is not ', ' is ') || seismic_fact_value(fact['text'], fact['number'], fact['unit']);

-- A denied step, with the word that its card has before it unless that word only denies or joins.
create macro seismic_qualified(step, card) as
regexp_replace(
    if(contains(card, step), regexp_extract(split_part(card, step, 1), '[A-Za-z/-]+ $'), ''),
    '(?i)^(no|not|non|without|w/o|excluding|neither|nor|or|and|any|but|yes|none|applied|on|off|in|out|-+) $', ''
) || step;

-- What a fact states, in words.
create macro seismic_fact_value(fact_text, fact_number, fact_unit) as
coalesce(regexp_replace(fact_number::varchar, '\.0$', '') || coalesce(' ' || fact_unit, ''), fact_text, 'blank');

create macro seismic_fact_line(fact) as
fact['attribute'] || if(fact['negated'], ' is not ', ' is ') || seismic_fact_value(fact['text'], fact['number'], fact['unit']);

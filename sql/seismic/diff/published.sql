-- One published seismic value: a claim's verdict, an axis, or what a survey's file states of an attribute.
with counted_facts as (
    select
        survey_id,
        attribute || coalesce(' ' || if(attribute <> 'processing_step', label, null), '') as item,
        concat_ws(' ', if(negated, 'not', null), coalesce(number_text(number), text), unit) as stated
    from seismic.facts
    qualify rank = min(rank) over (partition by survey_id, item)
),

stated as (
    select
        subject,
        coalesce(claim_key, 'claim') as item,
        concat(verdict, ': claimed ', claimed_value, ', actual ' || actual_value) as value
    from seismic.verdicts
    union all
    select subject, item, string_agg(distinct stated, '; ' order by stated)
    from counted_facts
    inner join seismic.surveys using (survey_id)
    group by all
    union all
    select subject, 'axis ' || name, concat_ws(' ', number_text(first), 'to', number_text(last), unit, 'in', count, 'samples')
    from seismic.axes
    inner join seismic.surveys using (survey_id)
)

select subject, item, value, status
from stated
inner join qc.subjects using (subject)

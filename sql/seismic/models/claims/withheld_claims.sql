-- One claim that cannot pass, because a check of the project's own flags it or a survey that it rests on.
with reasons as (
    select subject, custom_error as reason from qc_seismic.custom_errors

    union all

    select subject, format('The survey {} is withheld: {}', surveys.survey_id, reason)
    from seismic.claims as claims
    left join seismic.statements as statements using (path, line)
    left join seismic.survey_names as other on statements.other_survey_id = other.name
    inner join seismic.withheld_surveys as surveys on surveys.survey_id in (claims.survey_id, other.survey_id)
)

select subject, min(reason) as withheld_reason
from reasons
where reason is not null
group by subject

-- One finding of any check, with its files. One with an explanation does not flag its subject. One that a person has
-- confirmed still does, but fails no check.
-- into: qc.domain_findings
with findings as (
    select *, false as is_custom from qc_DOMAIN.used_findings
    union all by name
    select *, false as is_custom, true as is_final from qc_DOMAIN.final_findings
    union all by name
    select *, true as is_custom from qc_DOMAIN.custom_findings
),

ruled as (
    select findings.*, (
        select {'acceptance': arg_max(reason, decision_id) filter (ruling = 'accept'), 'is_rejected': bool_or(ruling = 'reject')}
        from qc_DOMAIN.rulings
        where not is_replaced and rules_on(rulings, findings)
    ) as ruling
    from findings
)

select
    'DOMAIN' as domain, subject, check_name, severity, message, expected, found, page,
    coalesce(explanation, if(severity = 'warn' or is_final, 'Accepted: ' || ruling.acceptance, null)) as explanation,
    coalesce(ruling.is_rejected, false)
    or subject in (select subject from qc_DOMAIN.standing_decisions where ruling = 'exclude') as is_confirmed,
    if(is_custom, ruled.path, coalesce(ruled.path, used.path, used.source_path)) as path,
    if(is_custom, ruled.line, coalesce(ruled.line, used.line)) as line,
    if(is_custom, null, coalesce(late.source_path, used.source_path)) as source_path,
    box, is_custom, follows_from_basis
from ruled
left join qc_DOMAIN.used_readings as used using (subject)
left join qc_DOMAIN.final_supports as late using (subject)

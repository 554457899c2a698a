-- One row per subject that needs an action or a person, once decisions are applied.
with settled as (
    select subject from qc.subjects where is_confirmed
    union
    select subject
    from qc.findings
    semi join (select * from qc.decisions where state = 'standing' and ruling in ('accept', 'reject', 'exclude')) using (subject)
    group by subject
    having bool_and(explanation is not null or is_confirmed)
),

pages as (
    select subject, arg_max(ruling, decision_id) as ruling
    from qc.decisions
    where state = 'standing' and ruling in ('approve_pages', 'refuse_pages')
    group by subject
),

needs as (
    select
        triage.* replace (
            if(needs_approval and ruling = 'refuse_pages', 'flag_review', action) as action,
            concat_ws(' ', details, if(needs_approval and ruling = 'refuse_pages', 'The change of pages was refused.', null)) as details,
            needs_approval and ruling is null as needs_approval
        )
    from qc.domain_triage as triage
    left join pages using (subject)

    union all by name

    select domain, subject, 'failed_check' as diagnosis, 'flag_review' as action, 1.0 as confidence, reason as details
    from qc.subjects
    where status = 'flagged' and subject not in (select subject from qc.domain_triage where is_routine is not true)
)

select * from needs
anti join settled using (subject)

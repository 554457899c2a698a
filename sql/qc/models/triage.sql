-- One row per subject that has an action left or needs a person. An action that nothing can carry out becomes a review.
-- Routine work, which mends nothing, is left out.
-- columns: domain varchar, subject varchar, diagnosis varchar, action varchar, autonomous boolean, confidence double,
-- columns: details varchar
with attempt_totals as (
    select domain, subject, count(*) as attempt_count
    from qc.counted_attempts
    group by all
),

obstacles as (
    select
        triage.*,
        triage.action <> 'flag_review' and pending.subject is not null and not pending.needs_approval as autonomous,
        case
            when triage.action = 'flag_review' or pending.subject is not null then null
            when attempt_count >= repair.max_attempts or repair.max_attempts = 0
                then format('Repair stopped at repair.max_attempts ({}).', repair.max_attempts)
            when confidence <= repair.min_confidence
                then format('The evidence for {} is too weak to act alone (repair.min_confidence).', triage.action)
            when attempt_count > 0 then 'Repair was tried and did not settle it.'
            when reader_can_try and not repair.use_reader then 'The reader is turned off (repair.use_reader).'
            when llm_can_try then 'The built-in reader cannot settle it, but an LLM in tieout.toml could try.'
            else 'The built-in reader cannot settle it.'
        end as obstacle
    from qc.open_triage as triage
    left join qc.pending_attempts as pending using (domain, subject)
    left join attempt_totals using (domain, subject)
    cross join settings.repair
    where triage.is_routine is not true
)

select
    domain,
    subject,
    diagnosis,
    if(obstacle is null, action, 'flag_review') as action,
    autonomous,
    confidence::double as confidence,
    concat_ws(' ', details, obstacle) as details
from obstacles
order by domain, subject

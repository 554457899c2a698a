-- One statement of a filing that a person excluded. It is withheld, and has no say in any other. While the decision
-- stands on any of the filing's statements, it holds for one that was extracted or changed since.
with excluded as (
    select filing, arg_max(decisions.reason, decision_id) as exclusion
    from qc_finance.standing_decisions as decisions
    inner join finance.subject_bases using (subject)
    where ruling = 'exclude'
    group by filing
)

select subject, exclusion
from finance.subjects
inner join excluded using (filing)

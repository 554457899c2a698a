-- One finding of the project's own checks on a subject of this domain, with a person's acceptance.
select
    findings.* exclude (domain),
    (
        select 'Accepted: ' || arg_max(reason, decision_id)
        from qc_DOMAIN.rulings
        where ruling = 'accept' and not is_replaced and rules_on(rulings, findings)
    ) as explanation
from qc.placed_custom_findings as findings
where domain = 'DOMAIN'

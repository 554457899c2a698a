-- One finding on one reading of a key. An error is explained where the key's page confirms the reading.
-- into: qc_ubx.reading_findings
select
    findings.* replace (coalesce(findings.page, ties.page) as page, if(findings.page is null, ties.box, findings.box) as box),
    case when severity = 'error' and verdict = 'confirms' then format('The manual prints it so on page {}', ties.page) end
        as explanation
from ubx.key_findings as findings
inner join ubx.key_ties as ties using (reading_id)

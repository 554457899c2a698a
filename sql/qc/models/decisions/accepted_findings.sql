-- One row per finding that a person was shown and accepted, and has not rejected since. Compare it with `same_finding`.
select distinct subject, basis, check_name, message, expected, found, 'Accepted: ' || reason as explanation
from qc.ruled_findings
where ruling = 'accept' and not is_replaced

-- Is a finding one that a person was shown? Its wording may change between releases, so its figures also identify it.
create macro same_finding(a, b) as
    a.check_name = b.check_name and (
        nfc_normalize(a.message) = nfc_normalize(b.message) or coalesce(a.expected = b.expected and a.found = b.found, false)
    );

-- A finding that follows from its subject's basis alone is the same under that basis, whatever its words and figures.
create macro same_ruled_finding(a, b) as same_finding(a, b) or coalesce(a.follows_from_basis and a.check_name = b.check_name, false);

-- A project's own check may give one message for any figure, or the same figures for any row, so all must be the same.
create macro same_custom_finding(a, b) as
    a.check_name = b.check_name and nfc_normalize(a.message) = nfc_normalize(b.message)
    and a.expected is not distinct from b.expected and a.found is not distinct from b.found;

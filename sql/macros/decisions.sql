-- Is a finding one that a person was shown? Its wording may change between releases, so its figures also identify it.
create macro same_finding(a, b) as
    a.check_name = b.check_name and (
        a.message = b.message or coalesce(a.expected = b.expected and a.found = b.found, false)
    );

-- Is this finding the one that a person was shown? Its wording may change between releases, so its figures also
-- identify it, and so does its check if it follows from its subject's basis alone. A project's own check may give one
-- message for any figure, or the same figures for any row, so there all must be the same.
create macro rules_on(shown, finding) as
    shown.subject = finding.subject and shown.check_name = finding.check_name and case
        when shown.is_custom
            then nfc_normalize(shown.message) = nfc_normalize(finding.message)
                and shown.expected is not distinct from finding.expected and shown.found is not distinct from finding.found
        else nfc_normalize(shown.message) = nfc_normalize(finding.message)
            or coalesce(shown.expected = finding.expected and shown.found = finding.found, false)
            or coalesce(finding.follows_from_basis, false)
    end;

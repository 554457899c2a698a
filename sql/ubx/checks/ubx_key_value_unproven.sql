-- A printed default, or a table of constants, could not be proven, and so is not exported.
-- severity: warn
-- on: ubx.key_subjects
-- into: qc_ubx.final_findings
with faults as (
    select subject, format('The default {} on page {} is withheld. {}', printed_default, page, fault) as message, page, box
    from ubx.printed_defaults
    where fault is not null
    union all
    select subject, format('The constants on page {} are withheld. {}', min(page), fault), min(page), null
    from ubx.printed_constants
    where fault is not null
    group by subject, fault
)

select * from faults
semi join (from ubx.key_subjects where is_on_page) using (subject)

-- Several rows share a key name, and the figure that they give it is not that of the page's own row.
-- severity: warn
-- on: finance.disputed_names
-- into: finance.subject_findings
with shared as (
    select subject, canonical from finance.named_rows group by all having count(*) > 1
)

select
    subject,
    format(
        'Several rows are named {}, which makes it "{}". On page {} it looks like {}. Check the names.',
        canonical, label, page, finance_row_name(printed_label)
    ) as message,
    printed_label as expected,
    label as found,
    page
from finance.disputed_names
semi join shared using (subject, canonical)
qualify row_number() over (partition by subject, canonical order by column_number, printed_label) = 1

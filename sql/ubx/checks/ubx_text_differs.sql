-- An LLM's reading has no proven table to be held against, and the text of its pages does not bear it out.
-- severity: error
-- on: ubx.text_support
-- into: ubx.page_findings
select
    reading_id,
    case
        when len(unfound) > 0
            then format('The model gives what the page''s text lacks: {}', array_to_string(unfound[1:4], '; '))
        else format('The model gives {} fields, but the page''s text has {} rows', row_count, printed_row_count)
    end as message,
    page
from ubx.text_support
semi join ubx.readings using (reading_id)
anti join (select reading_id from ubx.page_ties where verdict <> 'unsure') using (reading_id)
where not is_supported

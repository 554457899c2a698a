-- One statement of an extraction file, under its filing. Amounts that it gives in another unit than its page are put in
-- the page's, and so is a share count that was multiplied out. A plain table takes its currency from its page.
with matched as (
    select
        names.* replace (
            coalesce(names.filing, matches.filing) as filing,
            coalesce(names.scope, if(names.filing is null, matches.scope, null), 'consolidated') as scope
        ),
        factor, matches.scale, decimals,
        flatten([
            [{'count': finance_times(cell.value, line.scale), 'scale': line.scale} for cell in line.cells]
            for line in share_rows if line.scale > 1
        ]) as counts
    from finance.extraction_names as names
    left join finance.extraction_matches as matches using (reading_id)
)

select
    finance_subject(filing, scope, statement) as subject,
    * exclude (factor, scale, decimals, counts) replace (if(factor is null, content, struct_update(
        content,
        scale := if(factor = 1, content.scale, scale),
        currency := if(content.is_plain, null, content.currency),
        rows := [
            case
                when line.measure = 'money' and factor <> 1 then finance_rescaled(line, factor, decimals)
                when line.measure = 'shares' and list_has_any([cell.value for cell in line.cells], [one.count for one in counts])
                    then struct_update(finance_rescaled(line, 1 / counts[1].scale, 6), scale := null::decimal(28, 6))
                else line
            end
            for line in content.rows
        ]
    )) as content)
from matched

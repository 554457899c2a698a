-- One row per conflict between periods and figure that answers for it. A figure that its page confirms is never at fault.
with figures as (
    select conflict_id, canonical, unnest(figures, recursive := true)
    from finance.period_conflicts
),

restated as (
    select distinct early.conflict_id
    from figures as early
    inner join figures as late using (conflict_id, canonical)
    inner join finance.basis_changes as changes
        on early.subject = changes.earlier_subject and late.subject = changes.later_subject
            and early.canonical = changes.canonical
),

-- A figure that another filing repeats is suspected only when all the other unconfirmed ones are repeated too.
repeated as (
    select subject, column_number, canonical from finance.comparisons where corroborates
    union
    select earlier_subject, earlier_column_number, canonical from finance.comparisons where corroborates
),

suspects as (
    select figures.*
    from figures
    left join repeated using (subject, column_number, canonical)
    where not is_confirmed
    qualify rank() over (partition by conflict_id order by repeated.subject is not null) = 1
),

judged as (
    select
        period_conflicts.*,
        case
            when conflict_id in (select conflict_id from restated) then 'restated'
            when conflict_id not in (select conflict_id from suspects) then 'reports_differ'
            when not is_past_tolerance then 'small'
            else 'unexplained'
        end as cause,
        (
            select min('The allowlist excuses it: ' || rtrim(coalesce(reason, 'no reason given'), '.') || '.')
            from finance.allowlist_entries as allowed
            where kind = 'arithmetic' and coalesce(allowed.scope = period_conflicts.scope, true)
                and allowed.ticker = period_conflicts.ticker and allowed.statement = period_conflicts.statement
                and allowed.fiscal_year = period_conflicts.fiscal_year
        ) as explanation
    from finance.period_conflicts
)

select
    judged.* exclude (figures, subject, page),
    coalesce(suspects.subject, judged.subject) as subject,
    coalesce(suspects.page, judged.page) as page,
    suspects.row_number,
    suspects.column_number
from judged
left join suspects on judged.conflict_id = suspects.conflict_id and cause = 'unexplained'

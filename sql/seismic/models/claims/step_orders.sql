-- One row per claimed list of steps whose order the file does not bear out. It `differs` where no choice among the
-- steps' mentions has the claimed order. The file is `silent` where it does not place each step after the one before.
with steps as (
    select
        path, line, part_number, statement_number, ordering,
        list(step_number) filter (step_number is not null) as numbers,
        min({'number': step_number, 'shown': shown}) as mention
    from seismic.comparisons
    inner join seismic.statements using (path, line, part_number, statement_number)
    where ordering is not null and not negated and relation = 'agrees'
    group by all
),

lists as (
    select
        path, line, part_number, ordering,
        [[0]] || coalesce(list(numbers order by statement_number) filter (numbers is not null), []) as placed,
        list_reduce(placed, lambda done, step: [list_min([n for n in step if n >= done[1]])])[1] is null as differs,
        list_reduce(placed, lambda done, step: [list_min([n for n in step if n > done[1]])])[1] is null
            or count(numbers) < count(*) as is_open,
        string_agg(mention.shown, ' -> ' order by mention) filter (numbers is not null) as stated_order
    from steps
    group by path, line, part_number, ordering
    having count(*) > 1
)

select
    path, line, part_number, stated_order,
    if(differs and ordering = 'stated', 'FAIL', 'NOT_FOUND') as order_verdict,
    if(differs, 'The file has these steps in another order: ' || stated_order || '.', 'The file has these steps, but not their order.')
        as order_message
from lists
where differs or (is_open and ordering = 'stated')

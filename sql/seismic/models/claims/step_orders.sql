-- One row per claim about the order of steps that the file does not bear out. It `differs` where no choice among the
-- steps' mentions has the claimed order. The file is `silent` where it does not place each step after the one before.
with steps as (
    select
        path, line, part_number, statement_number, survey_id, ordering, listed_as,
        list(step_number) filter (step_number is not null) as numbers,
        list(try_cast(comparisons.label as bigint)) filter (comparisons.label is not null) as printed,
        min({'number': step_number, 'shown': shown}) as mention
    from seismic.comparisons as comparisons
    inner join seismic.statements using (path, line, part_number, statement_number)
    where (ordering is not null or listed_as is not null) and not negated and relation = 'agrees'
    group by all
),

lists as (
    select
        path, line, part_number, ordering,
        [[0]] || coalesce(list(numbers order by statement_number) filter (numbers is not null), []) as placed,
        list(printed order by statement_number) as listed,
        list_reduce(placed, lambda done, step: [list_min([n for n in step if n >= done[1]])])[1] is null
            or coalesce(ordering = 'adjacent' and not list_has_any([n + 1 for n in listed[1]] || listed[1], listed[2]), false) as differs,
        list_reduce(placed, lambda done, step: [list_min([n for n in step if n > done[1]])])[1] is null
            or count(numbers) < count(*)
            or ordering = 'adjacent' and count(printed) < count(*)
            or ordering = 'always' and list_max(placed[2]) >= list_min(placed[3]) as is_open,
        string_agg(mention.shown, ' -> ' order by mention) filter (numbers is not null) as stated_order
    from steps
    where ordering is not null
    group by path, line, part_number, ordering
    having count(*) > 1
),

counts as (
    select survey_id, number::bigint as step_count from seismic.facts where attribute = 'step_count'
),

places as (
    select path, line, part_number, survey_id, printed, mention, if(listed_as = -1, step_count, listed_as) as wanted
    from steps
    left join counts using (survey_id)
    where listed_as is not null and list_contains(printed, wanted) is not true
)

select
    path, line, part_number, stated_order,
    if(differs and ordering <> 'implied', 'FAIL', 'NOT_FOUND') as order_verdict,
    case
        when differs and ordering = 'adjacent' then 'The file does not have the one step directly after the other: ' || stated_order || '.'
        when differs then 'The file has these steps in another order: ' || stated_order || '.'
        else 'The file has these steps, but not their order.'
    end as order_message
from lists
where differs or (is_open and ordering <> 'implied')

union all

select
    path, line, part_number,
    coalesce(string_agg(facts.text, '; ' order by step_number), 'no such step') as stated_order,
    if(printed is null or wanted is null, 'NOT_FOUND', 'FAIL') as order_verdict,
    if(
        order_verdict = 'FAIL',
        format('The file has {} as step {}. Step {} is: {}.', mention.shown, array_to_string(list_sort(printed), ' and '), wanted, stated_order),
        'The file has this step, but not its number.'
    ) as order_message
from places
left join seismic.facts as facts on places.survey_id = facts.survey_id and attribute = 'processing_step' and label = wanted::varchar
group by path, line, part_number, printed, wanted, mention

-- One row that is chosen for an item of its table, with the reason. Several rows are chosen only if they are its parts.
-- The choice `is_settled` if nothing speaks against it and no other row competes; else it is only the best guess.
-- A person's name settles it.
with standing as (
    select candidates.*, label, is_nil, block, figures,
        coalesce(objections.reason, if(is_placed, null, 'the sums do not place it')) as objection
    from finance.item_candidates as candidates
    inner join finance.row_evidence using (table_id, row_number)
    left join finance.row_objections as objections using (table_id, row_number, item)
    where coalesce(effect, 'doubts') = 'doubts'
        and (match = 'role' or (table_id, row_number) not in (select (table_id, row_number) from finance.person_names))
),

-- A total stands for its parts, and a row of dashes counts only where there is no other.
outermost as (
    select *
    from standing
    where match = 'role' or not exists (
        select 1
        from finance.row_totals as tree
        inner join standing as totals on tree.table_id = totals.table_id and total_row = totals.row_number
        where (tree.table_id, tree.row_number, totals.item) = (standing.table_id, standing.row_number, standing.item)
            and total_row <> tree.row_number and totals.match <> 'rival' and totals.rank <= greatest(standing.rank, 3)
    )
    qualify not is_nil or rank = 1 or rank <= 3 and bool_and(is_nil or rank > 3) over (partition by table_id, item)
),

contests as (
    select
        *,
        arg_min(struct_pack(rank, row_number, figures, block), (rank, objection is not null, row_number))
            filter (match <> 'rival') over (partition by table_id, item) as best
    from outermost
),

-- Ranks 1 to 3 are a role, the whole item and its parts. A role ends the contest, and parts must have no near miss.
judged as (
    select
        *,
        row_number = best.row_number or match = 'part' and rank = best.rank and block = best.block as is_chosen,
        case
            when is_chosen or best.rank = 1 or rank = best.rank and figures = best.figures then false
            else match <> 'near' or best.rank = 3
        end as is_rival
    from contests
),

doubted as (
    select
        *,
        coalesce(
            min(objection) filter (is_chosen) over of_item,
            if(match = 'near', 'neither its label nor the sums settle it', null),
            finance_row_name(arg_min(label, row_number) filter (is_rival) over of_item) || ' may count too'
        ) as doubt
    from judged
    window of_item as (partition by table_id, item)
)

select
    table_id, item, row_number, label,
    doubt is null as is_settled,
    if(is_settled, evidence, format('Its name is in doubt: {} may be {}, but {}', finance_row_name(label), item, doubt))
        as reason
from doubted
anti join finance.person_names using (table_id, item)
where is_chosen

union all

select table_id, item, row_number, label, true, 'A person gave its row this name'
from finance.person_names
inner join finance.row_evidence using (table_id, row_number)
where item is not null

-- One row that is chosen for an item of its table, with the reason. Several rows are chosen only if they are its parts.
-- The choice `is_settled` if nothing speaks against it and no other row competes; else it is only the best guess.
with standing as (
    select candidates.*, label, is_nil, block, figures,
        coalesce(objections.reason, if(is_placed, null, 'the sums do not place it')) as objection
    from finance.item_candidates as candidates
    inner join finance.row_evidence using (table_id, row_number)
    left join finance.row_objections as objections using (table_id, row_number, item)
    where coalesce(effect, 'doubts') = 'doubts'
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
        min(rank) filter (match <> 'rival') over of_item as best_rank,
        arg_min(row_number, (rank, objection is not null, row_number)) filter (match <> 'rival') over of_item as best_row,
        arg_min(figures, (rank, objection is not null, row_number)) filter (match <> 'rival') over of_item as best_figures,
        arg_min(block, (rank, objection is not null, row_number)) filter (match <> 'rival') over of_item as best_block
    from outermost
    window of_item as (partition by table_id, item)
),

judged as (
    select
        *,
        row_number = best_row or match = 'part' and rank = best_rank and block = best_block as is_chosen,
        case
            when is_chosen or best_rank = 1 or rank = best_rank and figures = best_figures then false
            else match <> 'near' or best_rank = 3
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
where is_chosen

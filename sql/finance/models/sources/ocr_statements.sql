-- One statement in the user's OCR text. The first table of the next page continues the last of a page when it has the
-- same periods and unit, and either no kind of its own, or the same kind and none of the same key figures.
with parts as (
    select
        filing, path, page, part, place, len(statements) as part_count,
        list_filter(
            list_transform(part.rows, lambda line: line.canonical),
            lambda name: name in ('revenue_net', 'net_profit', 'total_assets', 'total_equity', 'cfo', 'cash_end')
        ) as key_names
    from finance.source_files
    inner join raw.finance_ocr_pages using (path)
    cross join unnest(statements) with ordinality as found(part, place)
    where is_used
),

continued as (
    select head.path, head.place, tail.path as next_path, tail.part.rows as next_rows, tail.part.doubts as next_doubts
    from parts as head
    inner join parts as tail on head.filing = tail.filing and head.page = tail.page - 1
    where
        head.place = head.part_count and tail.place = 1 and head.part.kind is not null
        and len(head.part.columns) = len(tail.part.columns)
        and coalesce(head.part.kind = tail.part.kind, true) and coalesce(head.part.scope = tail.part.scope, true)
        and coalesce(head.part.scale = tail.part.scale, true)
        and not list_has_any(head.key_names, tail.key_names)
        and list_bool_and(list_transform(tail.part.columns, lambda headed, number: coalesce(
            headed.period_end = head.part.columns[number].period_end, true
        ) and coalesce(
            headed.months = head.part.columns[number].months, true
        )))
        and (tail.part.title is null or tail.part.kind is not null and tail.part.is_primary)
)

select
    filing,
    parts.path,
    parts.place,
    struct_update(
        part,
        pages := if(next_rows is null, [page], [page, page + 1]),
        doubts := list_concat(part.doubts, next_doubts),
        rows := list_concat(
            list_transform(part.rows, lambda line: struct_update(line, page := page)),
            list_transform(next_rows, lambda line: struct_update(
                line,
                page := page + 1,
                terms := list_transform(line.terms, lambda term: struct_update(
                    term, row_number := term.row_number + len(part.rows)
                ))
            ))
        )
    ) as content
from parts
left join continued using (path, place)
anti join (select next_path as path, 1 as place from continued) using (path, place)
where part.kind is not null

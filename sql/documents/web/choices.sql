-- One thing on a page of the document that could be a value, with the `entry` that a correction would give for it.
with source as (
    select hash(source_path) as source from documents.subjects where subject = $subject
),

found as (
    select *, coalesce(keys[1], doubtful_keys[1]) as key
    from documents.mentions
    where source = (select source from source) and page = $page
)

select
    unnest(if(kind = 'date', ['date', 'printed date'], [kind])) as kind,
    unnest(case kind
        when 'number' then [if(sign = 'none', '', '-') || key]
        when 'date' then [key, text]
        else [if(kind = 'currency', key, text)]
    end) as entry,
    [x0, y0, x1, y1] as box,
    matrix
from found
inner join documents.pages using (source, page)
order by x1 - x0 desc

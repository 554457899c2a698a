-- One number that is not printed, and a printed one from which it may have been worked out: a third figure close by
-- makes up their difference or their ratio. It is then no slip, and is never replaced by that one.
with figures as (
    select source, mention, line, keys[1]::double as figure, regexp_matches(text, '[.,]\d\d$') as has_cents
    from documents.mentions
    semi join (from documents.causes where kind = 'number' and not is_printed) using (source)
    where kind = 'number' and keys <> []
),

pairs as (
    select leaf, source, abs(number) as number, rule, unnest([slip_mention, rival]) as mention
    from documents.causes
    where kind = 'number' and not is_printed and layout = 'label'
)

select distinct leaf, pairs.mention
from pairs
inner join figures as one using (source, mention)
inner join figures as other on one.source = other.source and other.line between one.line - 2 and one.line + 2
where other.mention <> one.mention and other.figure not in (0, 1) and (
    other.has_cents and documents_is_about(number - one.figure, other.figure)
        or documents_is_about(number, one.figure * other.figure)
    or starts_with(rule, 'the sum')
)

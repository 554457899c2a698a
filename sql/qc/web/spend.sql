-- One row per extractor, over the whole ledger. An attempt that used tokens at an unknown price is counted apart.
select
    extractor,
    count(*) as attempt_count,
    count(*) filter (outcome = 'used') as used_count,
    count(*) filter (outcome = 'failed') as failed_count,
    coalesce(sum(input_tokens), 0) as input_tokens,
    coalesce(sum(output_tokens), 0) as output_tokens,
    coalesce(sum(cost_usd), 0) as cost_usd,
    count(*) filter (cost_usd is null and input_tokens > 0) as unpriced_count
from qc.attempts
where outcome <> 'recorded' and extractor <> 'person'
group by extractor
order by cost_usd desc, extractor

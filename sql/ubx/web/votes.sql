-- One row per canonical message, with each manual's vote. The most contested come first.
select
    messages.message, variant, version, messages.status, agreement_count, total_count, count(*) over () as total,
    list(struct_pack(manual, subject, role, status := sources.status, discrepancy) order by manual) as ballots
from ubx.messages as messages
inner join ubx.message_sources as sources using (vote_id)
where contains(lower(messages.message), lower($q))
group by vote_id, messages.message, variant, version, messages.status, agreement_count, total_count
order by total_count - agreement_count desc, messages.message, version, variant
limit $limit offset $offset

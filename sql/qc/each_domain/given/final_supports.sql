-- One subject that rests on others' statuses, and on which none rests, as a claim about a statement's figure does.
-- stored: never
select null::varchar as subject, null::boolean as is_verified, null::varchar as reason, null::varchar as source_path
where false

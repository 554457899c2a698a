-- One number with how the confirmed ones of its reading are signed. Those of its field are `alike` if they have its
-- sign and are printed as it is, and `unlike` if they have the other. `otherwise` is where they are printed in another way.
select
    leaf,
    count(support) filter (is_flipped) over same_signs as flipped_count,
    count(support) filter (not is_flipped and sign in ('minus', 'brackets')) over same_signs as kept_count,
    count(support) filter (is_flipped and layout = 'label') over same_signs as flipped_label_count,
    count(support) over (partition by reading_id, field_id, sign, number < 0) as alike_count,
    count(support) over (partition by reading_id, field_id, sign) - alike_count as unlike_count,
    count(support) over (partition by reading_id, field_id, number < 0) - alike_count as alike_otherwise_count,
    count(support) over (partition by reading_id, field_id) as signed_count,
    signed_count - alike_count - unlike_count - alike_otherwise_count as unlike_otherwise_count,
    avg(is_flipped::int) filter (support is not null and number <> 0) over (partition by array_id, field_id, sign)
        as plain_flipped_share
from documents.supports
where number is not null
window same_signs as (partition by reading_id, if(layout = 'grid', array_id, null))

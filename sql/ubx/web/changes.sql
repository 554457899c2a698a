-- One difference from the page in a delivered reading which an attempt has replaced.
select message, found as before, expected as after, page, box
from qc_ubx.graded_readings
inner join qc_ubx.reading_findings using (reading_id)
where subject = $subject and is_best_delivered and not is_in_use
    and check_name in ('ubx_page_differs', 'ubx_scale_or_bits_differ', 'ubx_key_page_differs', 'ubx_key_constants_differ')
order by position, page, box[2], message

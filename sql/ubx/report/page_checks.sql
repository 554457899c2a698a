-- One row per check whose `found` is what was extracted and whose `expected` is what the page prints.
select unnest(['ubx_page_differs', 'ubx_scale_or_bits_differ']) as check_name

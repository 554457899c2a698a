-- The subject's source, and the pages that its values are on.
select source_path as path, list(distinct page order by page) filter (page is not null) as pages
from qc_DOMAIN.used_values
where subject = $1 and source_path is not null
group by source_path

-- One file of OCR text that the statement was tied to.
select page, path
from (select filing, unnest(source_pages) as page from finance.subjects where subject = $subject and source_origin = 'markdown')
inner join finance.source_files using (filing, page)
order by page

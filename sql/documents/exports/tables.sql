-- <collection>/<table>.csv and .parquet: each typed table, without the documents that are withheld.
with withheld as (
    select sum(hash(subject)) as withheld_hash from documents.records where status = 'flagged'
),

tables as (
    select
        *,
        concat_ws('/', export_path(collection), left(replace(export_path(name), '/', '_'), 60) || if(length(name) > 60
            or contains(name, '/'), left(md5(name), 6), '')) as stem,
        format('from collections.{} where subject in (select subject from documents.records where status <> ''flagged'')',
            documents_identifier(name)) as kept
    from documents.typed_tables, withheld
)

select
    unnest([stem || '.parquet', stem || '.csv']) as path,
    unnest([kept, format('select subject, {} as document, pointer, {} {}', csv_guarded('document'), csv_cells, kept)]) as query,
    data_hash, withheld_hash
from tables

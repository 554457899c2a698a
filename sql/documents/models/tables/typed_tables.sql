-- One typed table: a collection's documents, or the rows of one of their arrays. It is in the schema `collections`.
-- `data_hash` changes with its rows, so that what reads it is built again.
-- creates: collections
with columns as (
    select
        *,
        format('try_cast(any_value(text) filter (column_id = {}) as {}) as {}', column_id, type, documents_identifier(name))
            as cell,
        if(type = 'varchar', csv_guarded(documents_identifier(name)), documents_identifier(name))
        || ' as ' || documents_identifier(regexp_replace(name, '^(\s*[=+@-])', '''\1')) as csv_cell
    from documents.table_columns
),

tables as (
    select
        collection, array_field,
        concat_ws('__', collection, nullif(documents_name(array_field, '__'), ''), if(array_field = '/*', 'rows', null))
            as plain_name,
        row_number() over (partition by lower(plain_name) order by collection, array_field) as copy,
        string_agg(cell, ', ' order by position, name) as cells,
        string_agg(csv_cell, ', ' order by position, name) as csv_cells
    from columns
    group by collection, array_field
),

hashes as (
    select collection, array_field, sum(hash(subject, row_pointer, column_id, text)) as data_hash
        from documents.table_cells group by all
)

select
    collection,
    plain_name || if(copy > 1, '#' || copy, '') as name,
    format(
        'select subject, document, row_pointer as pointer, {} from documents.table_cells where collection = {} and array_field = {} '
        || 'group by 1, 2, 3 order by 1, min(position)',
        cells, documents_literal(collection), documents_literal(array_field)
    ) as query,
    csv_cells, data_hash
from tables
left join hashes using (collection, array_field)

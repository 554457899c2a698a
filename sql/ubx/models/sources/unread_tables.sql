-- A table that a manual's outline lists and the reader did not find.
with bookmarks as (
    select
        manuals.manual,
        unnest(files.bookmarks) as bookmark,
        generate_subscripts(files.bookmarks, 1) as bookmark_number,
        list_transform(files.tables, lambda t: t.bookmark_number) as read_numbers,
        list_transform(files.bookmarks, lambda b: b.page) as starts,
        files.page_count
    from ubx.manuals as manuals
    inner join raw.ubx_manuals as files on manuals.source_path = files.path
)

select
    format('ubx/{}/{}@{}', manual, bookmark.name, bookmark_number) as subject,
    manual,
    bookmark.name as message,
    ubx_message_key(bookmark.name) as message_key,
    bookmark.page as page,
    nullif(bookmark.title, '') as title,
    -- It ends by the page where the next one starts.
    list_filter(range(page, 1 + least(
        case when starts[bookmark_number + 1] >= page then starts[bookmark_number + 1] end, page + 7, page_count
    )), lambda p: page > 0) as page_range
from bookmarks
where not list_contains(read_numbers, bookmark_number)

-- A table that a manual's outline lists and the reader did not find.
with bookmarks as (
    select
        manuals.manual,
        unnest(files.bookmarks) as bookmark,
        generate_subscripts(files.bookmarks, 1) as bookmark_number,
        list_transform(files.tables, lambda t: t.bookmark_number) as read_numbers
    from ubx.manuals as manuals
    inner join raw.ubx_manuals as files on manuals.source_path = files.path
)

select
    format('ubx/{}/{}@{}', manual, bookmark.name, bookmark_number) as subject,
    manual,
    bookmark.name as message,
    ubx_message_key(bookmark.name) as message_key,
    bookmark.page as page
from bookmarks
where not list_contains(read_numbers, bookmark_number)

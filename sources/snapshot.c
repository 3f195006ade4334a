#include "sources/snapshot.h"

#include <limits.h>

#include "base/path.h"
#include "sources/attributes.h"

static int compare_entries(const void *a, const void *b) {
    return strcmp(((const SnapshotEntry *)a)->path, ((const SnapshotEntry *)b)->path);
}

size_t snapshot_first_from(const Snapshot *snapshot, const char *path) {
    size_t low = 0, high = snapshot->entries.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(snapshot->entries.items[middle].path, path) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const SnapshotEntry *snapshot_find(const Snapshot *snapshot, const char *path) {
    size_t at = snapshot_first_from(snapshot, path);
    return at < snapshot->entries.count && strcmp(snapshot->entries.items[at].path, path) == 0
               ? &snapshot->entries.items[at]
               : NULL;
}

bool snapshot_read(FileContents *out, const Snapshot *snapshot, const SnapshotEntry *entry, size_t limit,
                   Arena *arena, Error *err) {
    if (!entry->blob && !entry->buffer) {
        int code = file_read(out, path_join(arena, snapshot->project->top, entry->path), limit, arena);
        return code == 0 || fail(err, "%s", file_error_text(code));
    }
    Str bytes = entry->buffer ? *entry->buffer : str_of("");
    if (entry->blob && !repository_read_blob(&bytes, snapshot->project->repository, entry->blob, arena, err))
        return false;
    *out = (FileContents){str_slice(bytes, 0, min_size(bytes.size, limit)), bytes.size};
    return true;
}

void snapshot_finish(Snapshot *snapshot, Arena *arena) {
    array_sort(snapshot->entries, compare_entries);
    attributes_apply(snapshot, snapshot, arena);
}

Snapshot snapshot_overlaid(const Snapshot *disk, SnapshotEntryList buffers, Arena *arena) {
    Snapshot copy = *disk;
    copy.entries.items = arena_copy(arena, disk->entries.items, disk->entries.count * sizeof(SnapshotEntry));
    copy.entries.capacity = copy.entries.count;
    for (const SnapshotEntry *buffer = buffers.items; buffer < buffers.items + buffers.count; buffer++) {
        const SnapshotEntry *saved = snapshot_find(disk, buffer->path);
        if (saved) {
            SnapshotEntry *entry = &copy.entries.items[saved - disk->entries.items];
            entry->buffer = buffer->buffer;
            entry->blob = NULL;
            entry->is_steady = false;
        } else if (!disk->folders.count || !file_exists(path_join(arena, disk->project->top, buffer->path))) {
            array_push(arena, copy.entries,
                       (SnapshotEntry){str_copy(arena, str_of(buffer->path)), .buffer = buffer->buffer});
        }
    }
    if (copy.entries.count > disk->entries.count)
        snapshot_finish(&copy, arena);
    return copy;
}

void snapshot_add_object(Snapshot *snapshot, const GitEntry *entry, Arena *arena) {
    uint32_t type = entry->mode & GIT_MODE_TYPE;
    EntryKind other = type == GIT_MODE_LINK ? ENTRY_LINK : ENTRY_REPOSITORY;
    array_push(arena, snapshot->entries,
               (SnapshotEntry){.path = entry->path,
                               .blob = entry->id,
                               .kind = type == GIT_MODE_FILE ? ENTRY_FILE : other});
}

Snapshot snapshot_of_listing(const Project *project, GitEntryList listing, Arena *arena) {
    Snapshot snapshot = {.project = project};
    for (size_t i = 0; i < listing.count; i++)
        snapshot_add_object(&snapshot, &listing.items[i], arena);
    snapshot_finish(&snapshot, arena);
    return snapshot;
}

/* `path` with its first link replaced by the target, or NULL if it has none. */
static const char *follow_first_link(const Snapshot *snapshot, const char *path, Arena *arena) {
    for (const char *end = path; *end; end += *end == '/') {
        end = strchrnul(end, '/');
        const SnapshotEntry *entry =
            snapshot_find(snapshot, str_copy(arena, (Str){path, (size_t)(end - path)}));
        FileContents target;
        Error unreadable;
        if (!entry || entry->kind != ENTRY_LINK || !entry->blob ||
            !snapshot_read(&target, snapshot, entry, PATH_MAX, arena, &unreadable))
            continue;
        const char *followed = arena_printf(arena, "%.*s%s", STR_ARG(target.bytes), end);
        return path_normalize(arena, path_join(arena, path_parent(arena, entry->path), followed));
    }
    return NULL;
}

const char *snapshot_follow_links(const Snapshot *snapshot, const char *path, Arena *arena) {
    enum { LONGEST_CHAIN = 40 };
    const char *next = path;
    for (int step = 0; next && step < LONGEST_CHAIN; step++) {
        path = next;
        next = follow_first_link(snapshot, path, arena);
    }
    return path;
}

bool snapshot_entries_are_same(const SnapshotEntry *a, const SnapshotEntry *b) {
    bool has_same_bytes =
        (a->is_steady && b->is_steady) || (a->blob && b->blob && strcmp(a->blob, b->blob) == 0);
    return has_same_bytes && strcmp(a->path, b->path) == 0 && a->kind == b->kind &&
           a->generated == b->generated && a->vendored == b->vendored && a->is_ignored == b->is_ignored;
}

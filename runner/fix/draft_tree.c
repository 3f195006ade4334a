#include "runner/fix/draft_tree.h"

#include <errno.h>
#include <stdlib.h>

#include "base/path.h"
#include "base/process.h"

bool draft_tree_make(const char **out, const char *top, Arena *arena, Error *err) {
    const char *given = getenv("TMPDIR"),
               *parent = given && given[0] == '/' && !path_below(top, given) ? given : "/tmp";
    const char *folder = mkdtemp(path_join(arena, parent, "assay-draft-XXXXXX"));
    if (!folder)
        return fail(err, "cannot make a folder in %s: %s. Set TMPDIR.", parent, strerror(errno));
    *out = path_join(arena, folder, path_name(top));
    const char *words[] = {"cp", "-a", "--reflink=auto", "--", top, *out};
    return process_run((StringList){words, COUNT(words)}, arena, err) ||
           fail(err, "cannot copy the project for it: %s", err->message);
}

void draft_tree_remove(const char *copy, Arena *arena) {
    const char *words[] = {"rm", "-rf", "--", path_parent(arena, copy)};
    process_run((StringList){words, COUNT(words)}, arena, &(Error){0});
}

static bool compare(EditList *edits, const char *copy, const char *top, const char *path, Arena *arena,
                    Error *err) {
    Arena scratch = {0};
    FileEdit edit = {str_copy(arena, str_of(path))};
    bool ok = version_read(&edit.before, top, path, &scratch, err) &&
              version_read(&edit.after, copy, path, &scratch, err);
    bool differs = ok && !version_equal(edit.before, edit.after);
    arena_free(&scratch);
    if (!differs)
        return ok;
    ok = version_read(&edit.before, top, path, arena, err) &&
         version_read(&edit.after, copy, path, arena, err);
    array_push(arena, *edits, edit);
    return ok;
}

static bool is_own_file(const SnapshotEntry *entry) {
    return entry->kind <= ENTRY_LINK && !entry->is_ignored;
}

/* A tool that edits code leaves its history and its caches beside it. */
static bool is_new(const Snapshot *disk, const char *path) {
    return !snapshot_find(disk, path) &&
           !(path[0] == '.' || strstr(path, "/.") || strstr(path, "__pycache__/") ||
             strstr(path, "node_modules/") || str_in(str_after_last(str_of(path), '.'), "orig rej log"));
}

bool draft_tree_edits(EditList *out, const char *copy, const Snapshot *disk, Arena *arena, Error *err) {
    Project project = {0};
    Snapshot draft = {0};
    const char *top = disk->project->top;
    bool ok = project_locate(&project, (StringList){&copy, 1}, arena, err) &&
              snapshot_of_disk(&draft, &project, false, arena, err);
    for (size_t i = 0; ok && i < disk->entries.count; i++)
        ok = !is_own_file(&disk->entries.items[i]) ||
             compare(out, copy, top, disk->entries.items[i].path, arena, err);
    for (const SnapshotEntry *entry = draft.entries.items;
         ok && entry < draft.entries.items + draft.entries.count; entry++)
        ok = !is_own_file(entry) || !is_new(disk, entry->path) ||
             compare(out, copy, top, entry->path, arena, err);
    project_close(&project);
    return ok;
}

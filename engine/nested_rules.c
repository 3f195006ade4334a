#include "engine/nested_rules.h"

#include "base/hash.h"
#include "base/path.h"
#include "sources/provenance.h"

static int compare_lengths(const void *left, const void *right) {
    const char *a = *(const char *const *)left, *b = *(const char *const *)right;
    return strlen(a) != strlen(b) ? compare_sizes(strlen(a), strlen(b)) : strcmp(a, b);
}

/* A listing of named paths leaves out the other files of the folders above them. */
static void add_above_named(StringList *found, const Snapshot *disk, Arena *arena) {
    for (size_t i = 0; i < disk->folders.count; i++) {
        const char *path = path_join(arena, disk->folders.items[i], RULE_FILE_NAME);
        if (project_naming(disk->project, disk->folders.items[i]) == PLACE_ABOVE_NAMED &&
            !snapshot_find(disk, path) && !provenance_by_path(&(SnapshotEntry){path}) &&
            file_exists(path_join(arena, disk->project->top, path)))
            array_push(arena, *found, path);
    }
}

StringList nested_rule_files(const Project *project, const Snapshot *snapshot, Arena *arena) {
    Arena scratch = {0};
    Snapshot disk = {0};
    StringList found = {0};
    /* If the disk cannot be listed, the review says so. */
    if (!snapshot && snapshot_of_disk(&disk, project, false, &scratch, &(Error){0}))
        add_above_named(&found, &disk, arena);
    snapshot = snapshot ? snapshot : &disk;
    for (const SnapshotEntry *entry = snapshot->entries.items; entry != array_end(snapshot->entries); entry++)
        if (str_ends(str_of(entry->path), "/" RULE_FILE_NAME) && !entry->is_ignored && !entry->buffer &&
            !provenance_by_path(entry))
            array_push(arena, found, str_copy(arena, str_of(entry->path)));
    arena_free(&scratch);
    array_sort(found, compare_lengths);
    return found;
}

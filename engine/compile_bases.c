#include "engine/compile_bases.h"

#include "analyzers/change/lineage.h"
#include "analyzers/external/clang/record.h"
#include "analyzers/languages/languages.h"
#include "base/path.h"
#include "engine/measure.h"

/* One base, laid over the disk. */
typedef struct {
    const Snapshot *snapshot;
    SeenFiles *seen; /* of the head */
    Lineage lineage;
    Map differs; /* by path, for those that were looked at */
    Map deleted; /* the names of the files that the head lacks */
    Inspection inspection;
    Arena *arena;
} Past;

enum { UNSEEN, SAME, DIFFERENT };

static const char *on_disk(const Past *past, const char *path) {
    return path_join(past->arena, past->snapshot->project->top, path);
}

static void lay_over(Past *past, const char *path, Str text) {
    *map_at(&past->differs, hash_str(str_of(path))) = DIFFERENT;
    array_push(past->arena, past->inspection.overlay,
               (struct CXUnsavedFile){on_disk(past, path), str_copy(past->arena, text), text.size});
}

static bool may_differ(const SnapshotEntry *then, const SnapshotEntry *now) {
    return then && then->kind == ENTRY_FILE &&
           !(now && now->blob && then->blob && strcmp(now->blob, then->blob) == 0);
}

/* Puts the base's version of the file in place, unless its bytes have the hash `content`. */
static bool restore(Past *past, const char *path, uint64_t content, Error *err) {
    const SnapshotEntry *then = snapshot_find(past->snapshot, path);
    uint32_t *state = map_at(&past->differs, hash_str(str_of(path)));
    if (*state != UNSEEN || !may_differ(then, snapshot_find(past->seen->snapshot, path)))
        return true;
    *state = SAME;
    Arena scratch = {0};
    FileContents contents;
    Error cause;
    bool ok = snapshot_read(&contents, past->snapshot, then, SOURCE_SIZE_LIMIT_MB << 20, &scratch, &cause);
    if (ok && contents.size == contents.bytes.size && hash_str(contents.bytes) != content)
        lay_over(past, path, contents.bytes);
    arena_free(&scratch);
    return ok || fail(err, "cannot read %s from Git: %s.", path, cause.message);
}

static bool is_c_family(const ReviewFile *file) {
    return language_family(file->language) == language_family("c");
}

/* A file cannot be taken off the disk, so a new header passes on to whichever it hides. */
static void hide_new_file(Past *past, const char *path) {
    lay_over(past, path,
             str_of(language_is_header(path)
                        ? arena_printf(past->arena, "#include_next <%s>\n", path_name(path))
                        : ""));
}

static bool undo_change(Past *past, Error *err) {
    const Review *base = past->lineage.base, *head = past->lineage.head;
    for (size_t i = 0; i < head->files.count; i++)
        if (is_c_family(&head->files.items[i]) &&
            !snapshot_find(past->snapshot, head->files.items[i].project_path))
            hide_new_file(past, head->files.items[i].project_path);
    for (size_t i = 0; i < base->files.count; i++)
        if (past->lineage.claimed[i] && is_c_family(&base->files.items[i]) &&
            !restore(past, base->files.items[i].project_path, 0, err))
            return false;
    for (size_t i = 0; i < past->snapshot->entries.count; i++) {
        const char *path = past->snapshot->entries.items[i].path;
        if (!snapshot_find(past->seen->snapshot, path))
            *map_at(&past->deleted, hash_str(str_of(path_name(path)))) = 1;
    }
    return true;
}

/* Restores the files that are not reviewed too, and says whether the change can have reached the unit. */
static bool restore_unit(bool *is_reached, Past *past, const ChildResult *result, Error *err) {
    RecordRow row;
    *is_reached =
        result->end != CHILD_SUCCEEDED ? past->inspection.overlay.count > 0 : past->deleted.count > 0;
    for (Str rest = result->output;
         result->end == CHILD_SUCCEEDED && record_next(&rest, &row) && row.kind == ROW_FILE;) {
        SeenFile file = seen_file(past->seen, row.path);
        if (!file.project_path)
            continue;
        if (file.file == NO_INDEX && !restore(past, file.project_path, row.content, err))
            return false;
        *is_reached |= map_get(&past->differs, hash_str(str_of(file.project_path))) == DIFFERENT;
    }
    return true;
}

/* With the file that its source was or came from, and with search paths that lead to deleted files too. */
static CompileUnit former_unit(const Past *past, CompileUnit unit) {
    uint32_t source = lineage_source(&past->lineage, seen_file(past->seen, unit.source).file);
    StringList flags = {0};
    for (size_t i = 0; i < unit.flags.count; i++) {
        const char *flag = unit.flags.items[i];
        if (i > 0 && str_in(str_of(unit.flags.items[i - 1]), "-I -iquote -isystem -idirafter"))
            flag = path_normalize(past->arena, path_join(past->arena, unit.directory, flag));
        array_push(past->arena, flags, flag);
    }
    unit.flags = flags;
    if (source != NO_INDEX)
        unit.source = on_disk(past, past->lineage.base->files.items[source].project_path);
    return unit;
}

/* What the index holds in place of the disk stays, where the base has nothing else. */
static void keep_head_overlay(Past *past) {
    const Inspection *head = past->seen->inspection;
    for (size_t i = 0; i < head->overlay.count; i++) {
        const char *path = path_below(past->snapshot->project->top, head->overlay.items[i].Filename);
        if (map_get(&past->differs, hash_str(str_of(path))) != DIFFERENT)
            array_push(past->arena, past->inspection.overlay, head->overlay.items[i]);
    }
}

static bool compare_with_base(Past *past, const Inspected *inspected, IndexList broken, Error *err) {
    IndexList reached = {0};
    for (size_t i = 0; i < broken.count; i++) {
        bool is_reached = false;
        if (!restore_unit(&is_reached, past, &inspected->results[broken.items[i]], err))
            return false;
        if (!is_reached)
            continue;
        array_push(past->arena, reached, broken.items[i]);
        array_push(past->arena, past->inspection.units,
                   former_unit(past, inspected->units.items[broken.items[i]]));
    }
    keep_head_overlay(past);
    ChildResult *results = arena_new(past->arena, ChildResult, reached.count);
    if (reached.count && !inspect_units(results, &past->inspection, past->arena, err))
        return false;
    for (size_t i = 0; i < reached.count; i++)
        blame_compare(&inspected->blames[reached.items[i]], &inspected->results[reached.items[i]],
                      &results[i], &past->deleted, past->arena);
    return true;
}

bool compile_bases(Inspected *inspected, const Review *head, const Change *change, SeenFiles *seen,
                   Error *err) {
    Arena *arena = seen->arena;
    IndexList broken = {0};
    inspected->blames = arena_new(arena, UnitBlame, inspected->units.count);
    for (uint32_t i = 0; i < inspected->units.count; i++) {
        inspected->blames[i].bases_left = change->bases.count;
        if (inspected->results[i].end != CHILD_FAILED && !clang_is_sound(&inspected->results[i]))
            array_push(arena, broken, i);
    }
    for (size_t i = 0; broken.count && i < change->bases.count; i++) {
        Past past = {&change->bases.items[i],
                     seen,
                     lineage_trace(head + 1 + i, head, arena),
                     {.arena = arena},
                     {.arena = arena},
                     {.jobs = seen->inspection->jobs, .seconds = inspected->seconds},
                     arena};
        if (!undo_change(&past, err) || !compare_with_base(&past, inspected, broken, err))
            return false;
    }
    return true;
}

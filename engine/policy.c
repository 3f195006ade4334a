#include "engine/policy.h"

#include "base/encoding.h"
#include "base/hash.h"
#include "base/path.h"
#include "engine/nested_rules.h"
#include "gates/config/rule_file.h"

/* Rule files in a snapshot are named from the top of the project; those on disk, from the current folder. */
typedef struct {
    PolicyScope scope;
    const Snapshot *snapshot;
    Buffer *transcript;
    StringList outside; /* the files that were read although the snapshot lacks them */
} Reader;

static bool read_text(Str *out, Reader *reader, const char *path, size_t limit, Error *err) {
    Arena *arena = reader->scope.arena;
    const char *name = path;
    if (reader->snapshot)
        path = snapshot_follow_links(reader->snapshot, path, arena);
    const SnapshotEntry *entry = reader->snapshot ? snapshot_find(reader->snapshot, path) : NULL;
    FileContents contents;
    /* Git holds nothing of a submodule or an installed package, so the disk stands in. */
    if (!entry || entry->kind != ENTRY_FILE) {
        int code =
            file_read(&contents, reader->snapshot ? path_join(arena, reader->scope.project->top, path) : path,
                      limit, arena);
        if (code != 0)
            return fail(err, "%s", file_error_text(code));
        if (reader->snapshot)
            array_push(arena, reader->outside, name);
    } else if (!snapshot_read(&contents, reader->snapshot, entry, limit, arena, err)) {
        return false;
    }
    *out = text_decode(contents.bytes, arena);
    return contents.size <= limit || fail(err, "it is larger than the limit of %zu MB", limit / MEGABYTE);
}

static bool read_rule_file(Str *out, void *context, const char *path, Error *err) {
    Reader *reader = context;
    const ReviewRequest *request = reader->scope.request;
    if (request->rule_reader.read ? !request->rule_reader.read(out, request->rule_reader.context, path, err)
                                  : !read_text(out, reader, path, RULE_FILE_LIMIT, err))
        return false;
    if (reader->transcript) {
        buffer_printf(reader->transcript, "%zu %zu %s", strlen(path), out->size, path);
        buffer_add(reader->transcript, *out);
    }
    return true;
}

/* The name by which `reader` finds one of the project's own files, or NULL if it has none. */
static const char *own_file(const Reader *reader, const char *name) {
    Arena *arena = reader->scope.arena;
    if (reader->snapshot)
        return snapshot_find(reader->snapshot, name) ? name : NULL;
    const char *path = path_join(arena, reader->scope.project->top, name), *here = file_real_path(".", arena);
    if (!file_exists(path))
        return NULL;
    return here ? path_relative(arena, here, path) : path;
}

/* A change can name any file of the machine, and an error would quote from it into the log. Returns false. */
static bool withhold_outside_text(const Reader *reader, Error *err) {
    for (size_t i = 0; reader->scope.request->config_from && i < reader->outside.count; i++)
        if (str_starts(str_of(err->message), reader->outside.items[i]))
            return fail(
                err,
                "%s is not valid, and is not quoted because Git does not hold it. Run without --config-from to see why.",
                reader->outside.items[i]);
    return false;
}

static void add_nested(SettingsRequest *request, PolicyScope scope, PolicySource source, bool is_on_disk) {
    if (!scope.request->config && !scope.request->reads_only_top_rules)
        request->nested =
            nested_rule_files(scope.project, source.listing ? source.listing : source.snapshot, scope.arena);
    const char *here = request->nested.count && is_on_disk ? file_real_path(".", scope.arena) : NULL;
    request->top = here ? path_relative(scope.arena, here, scope.project->top) : "";
}

bool policy_load_settings(Settings *out, PolicyScope scope, PolicySource source, Error *err) {
    Reader reader = {scope, source.snapshot, source.transcript};
    const char *file = scope.request->config;
    const char *real = file && source.moves_config ? file_real_path(file, scope.arena) : NULL;
    const char *inside = real ? path_below(scope.project->top, real) : NULL;
    if (!file)
        file = own_file(&reader, RULE_FILE_NAME);
    else if (inside && source.snapshot && snapshot_find(source.snapshot, inside))
        file = inside;
    else
        reader.snapshot = NULL;
    SettingsRequest request = {
        file, scope.request->assignments, language_ids(scope.arena), {read_rule_file, &reader}};
    add_nested(&request, scope, source, !reader.snapshot);
    return settings_load(out, &request, scope.arena, err) || withhold_outside_text(&reader, err);
}

bool policy_load_baseline(Baseline *out, bool *exists, PolicyScope scope, const Snapshot *snapshot,
                          Error *err) {
    Reader reader = {scope, snapshot};
    const char *path = own_file(&reader, BASELINE_NAME);
    Str text;
    *out = (Baseline){0};
    *exists = path != NULL;
    if (path && !read_text(&text, &reader, path, (size_t)BASELINE_LIMIT_MB * MEGABYTE, err))
        return fail(err, "cannot read the baseline %s: %s. Fix that, or pass --no-baseline.", path,
                    err->message);
    return !path || baseline_parse(out, text, path, scope.arena, err) || withhold_outside_text(&reader, err);
}

const char *policy_baseline_path(PolicyScope scope) {
    const char *path = path_join(scope.arena, scope.project->top, BASELINE_NAME),
               *here = file_real_path(".", scope.arena);
    return here ? path_relative(scope.arena, here, path) : path;
}

bool policy_blame_revision(const ReviewRequest *request, Error *err) {
    const char *revision = request->config_from;
    return revision && fail(err, "in %s, where --config-from reads: %s", revision, err->message);
}

/* The files that a sparse checkout leaves off the disk. */
static Map sparse_paths(PolicyScope scope) {
    Map paths = {.arena = scope.arena};
    GitEntryList index = {0};
    Error unreadable;
    if (scope.project->repository && repository_list_index(&index, scope.project->repository, &unreadable))
        for (size_t i = 0; i < index.count; i++)
            if (index.items[i].is_sparse)
                *map_at(&paths, hash_str(str_of(index.items[i].path))) = 1;
    return paths;
}

void policy_mark_unseen(Baseline *baseline, const Review *review, PolicyScope scope) {
    enum { UNKNOWN, WHOLE, IN_PART };
    Map seen = {.arena = scope.arena}, sparse = {0};
    for (size_t i = 0; baseline->count && i < review->files.count; i++) {
        const ReviewFile *file = &review->files.items[i];
        *map_at(&seen, hash_str(str_of(file->project_path))) =
            file->problem || file->facts->file.parse_errors ? IN_PART : WHOLE;
    }
    for (size_t i = 0; i < baseline->count; i++) {
        const char *path = baseline->items[i].identity.path;
        uint32_t state = map_get(&seen, hash_str(str_of(path)));
        baseline->items[i].is_broken = state == IN_PART;
        if (state != UNKNOWN)
            continue;
        if (!sparse.arena)
            sparse = sparse_paths(scope);
        baseline->items[i].is_unseen = file_exists(path_join(scope.arena, scope.project->top, path))
                                           ? !project_selects(scope.project, path)
                                           : map_get(&sparse, hash_str(str_of(path)));
    }
}

#include "engine/compile.h"

#include <stdlib.h>

#include "analyzers/external/clang/conclude.h"
#include "analyzers/external/clang/record.h"
#include "base/path.h"
#include "engine/compile_bases.h"

enum { USUAL_SECONDS = 120, MOST_SECONDS = 86400 };

typedef struct {
    Review *review;
    Pipeline *pipeline;
    CompileUnitList units;
    Inspection pending; /* the units that the cache does not have */
    SeenFiles seen;
    Map namesakes; /* how many of the snapshot's files have each name */
    Str version;
    Arena *scratch;
} Compiler;

static bool is_c_family(const ReviewFile *file) {
    return file_is_measured(file) && str_in(str_of(file->language), "c cpp");
}

static const char *some_c_file(const Review *review) {
    for (size_t i = 0; i < review->files.count; i++)
        if (is_c_family(&review->files.items[i]))
            return review->files.items[i].project_path;
    return "no C or C++ file";
}

static bool list_units(Compiler *compiler, const char *database, Error *err) {
    const Review *review = compiler->review;
    CompileUnitList all = {0};
    bool is_ours = false;
    if (!compile_database_read(&all, database, compiler->scratch, err))
        return false;
    for (size_t i = 0; i < all.count; i++) {
        SeenFile source = seen_file(&compiler->seen, all.items[i].source);
        is_ours |= source.file != NO_INDEX || (source.project_path && file_exists(source.real));
        if (source.file != NO_INDEX && is_c_family(&review->files.items[source.file]))
            array_push(compiler->scratch, compiler->units, all.items[i]);
    }
    return is_ours ||
           fail(
               err,
               "%s compiles no file of the project. It has %s, and the project has %s in %s. Have the build system write it in this checkout.",
               database, all.items[0].source, some_c_file(review), compiler->pipeline->project.top);
}

static bool read_time_limit(unsigned *out, Error *err) {
    const char *setting = getenv("ASSAY_CLANG_SECONDS");
    char *end = NULL;
    unsigned long seconds = setting && *setting ? strtoul(setting, &end, 10) : USUAL_SECONDS;
    *out = (unsigned)seconds;
    return ((!end || !*end) && seconds >= 1 && seconds <= MOST_SECONDS) ||
           fail(err, "ASSAY_CLANG_SECONDS takes a whole number from 1 to %d, not \"%s\"", MOST_SECONDS,
                setting);
}

/* libclang reads the disk, and a staged change is what the index holds. */
static bool overlay_index(Compiler *compiler, Error *err) {
    const Snapshot *snapshot = &compiler->pipeline->change.head;
    Arena text = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < compiler->review->files.count; i++, arena_reset(&text)) {
        const ReviewFile *file = &compiler->review->files.items[i];
        const SnapshotEntry *entry = snapshot_find(snapshot, file->project_path);
        FileContents staged, disk;
        if (!is_c_family(file) || !entry->blob)
            continue;
        const char *path = path_join(compiler->scratch, snapshot->project->top, entry->path);
        ok = snapshot_read(&staged, snapshot, entry, SOURCE_SIZE_LIMIT_MB << 20, &text, err);
        if (ok &&
            (file_read(&disk, path, staged.size + 1, &text) != 0 || !str_equal(staged.bytes, disk.bytes)))
            array_push(
                compiler->scratch, compiler->pending.overlay,
                (struct CXUnsavedFile){path, str_copy(compiler->scratch, staged.bytes), staged.bytes.size});
    }
    arena_free(&text);
    return ok;
}

static Hash128 key_of(const Compiler *compiler, const CompileUnit *unit) {
    static const char *const variables[] = {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH",
                                            "ASSAY_LIBCLANG"};
    Arena scratch = {0};
    Buffer text = {.arena = &scratch};
    buffer_printf(&text, "libclang %s%c%s%c%s", compiler->version.data, 0, unit->directory, 0, unit->source);
    for (size_t i = 0; i < COUNT(variables); i++) {
        const char *value = getenv(variables[i]);
        buffer_printf(&text, "%c%s", 0, value ? value : "");
    }
    for (size_t i = 0; i < unit->flags.count; i++)
        buffer_printf(&text, "%c%s", 0, unit->flags.items[i]);
    Hash128 key = hash_str_wide(buffer_str(&text));
    arena_free(&scratch);
    return key;
}

/* A new header can hide one of the same name further down the search path. */
static uint64_t namesakes_of(const Compiler *compiler, Str record) {
    uint64_t hash = 0;
    for (RecordRow row; record_next(&record, &row) && row.kind == ROW_FILE;)
        hash = hash_mix(hash, map_get(&compiler->namesakes, hash_str(str_of(path_name(row.path)))));
    return hash;
}

/* An entry is that hash, then the record. */
static bool hints(ChildResult *out, Compiler *compiler, const CompileUnit *unit) {
    Str entry;
    uint64_t namesakes = 0;
    if (!cache_get(&entry, workspace_cache(compiler->pipeline->workspace), key_of(compiler, unit),
                   &compiler->pipeline->workspace->arena) ||
        entry.size < sizeof namesakes)
        return false;
    memcpy(&namesakes, entry.data, sizeof namesakes);
    *out = (ChildResult){CHILD_SUCCEEDED, str_from(entry, sizeof namesakes)};
    return namesakes == namesakes_of(compiler, out->output) &&
           seen_files_confirm(&compiler->seen, out->output);
}

/* An error may be a header that is yet to be generated, so such a record is not kept. */
static void remember(const Compiler *compiler, const CompileUnit *unit, const ChildResult *result) {
    if (!clang_is_sound(result))
        return;
    uint64_t namesakes = namesakes_of(compiler, result->output);
    size_t size = sizeof namesakes + result->output.size;
    char *entry =
        memcpy(arena_take(&compiler->pipeline->workspace->arena, size), &namesakes, sizeof namesakes);
    memcpy(entry + sizeof namesakes, result->output.data, result->output.size);
    cache_put(workspace_cache(compiler->pipeline->workspace), key_of(compiler, unit), (Str){entry, size},
              true);
}

static bool inspect_all(ChildResult *results, Compiler *compiler, Error *err) {
    const Snapshot *snapshot = &compiler->pipeline->change.head;
    IndexList missing = {0};
    for (size_t i = 0; i < snapshot->entries.count; i++)
        ++*map_at(&compiler->namesakes, hash_str(str_of(path_name(snapshot->entries.items[i].path))));
    for (uint32_t i = 0; i < compiler->units.count; i++) {
        if (hints(&results[i], compiler, &compiler->units.items[i]))
            continue;
        array_push(compiler->scratch, missing, i);
        array_push(compiler->scratch, compiler->pending.units, compiler->units.items[i]);
    }
    workspace_end_stage(compiler->pipeline->workspace, "units");
    if (missing.count == 0)
        return true;
    ChildResult *fresh = arena_new(compiler->scratch, ChildResult, missing.count);
    if (!inspect_units(fresh, &compiler->pending, compiler->scratch, err))
        return false;
    for (size_t i = 0; i < missing.count; i++) {
        results[missing.items[i]] = fresh[i];
        remember(compiler, &compiler->pending.units.items[i], &fresh[i]);
    }
    workspace_end_stage(compiler->pipeline->workspace, "libclang");
    return true;
}

static bool compile(Compiler *compiler, Error *err) {
    StringList databases = compiler->pipeline->request->compile_commands;
    for (size_t i = 0; i < databases.count; i++)
        if (!list_units(compiler, databases.items[i], err))
            return false;
    ChildResult *results = arena_new(compiler->scratch, ChildResult, compiler->units.count);
    if (!read_time_limit(&compiler->pending.seconds, err) ||
        !inspect_version(&compiler->version, compiler->scratch, err) || !overlay_index(compiler, err) ||
        !inspect_all(results, compiler, err))
        return false;
    Inspected inspected = {compiler->units, results, compiler->pending.seconds};
    Review *review = compiler->review;
    Arena *arena = &compiler->pipeline->arena;
    if (!compile_bases(&inspected, review, &compiler->pipeline->change, &compiler->seen, err))
        return false;
    clang_conclude_findings(review, inspected, &compiler->seen, arena);
    review->known_includes = clang_conclude_includes(review, inspected, &compiler->seen, arena);
    if (compiler->units.count == 0)
        array_push(arena, review->notices,
                   "the compilation database lists no C or C++ file that is reviewed");
    return true;
}

bool compile_units(Review *head, Pipeline *pipeline, Error *err) {
    Arena scratch = {0};
    Compiler compiler = {head, pipeline, .pending.jobs = pipeline->workspace->worker_count,
                         .namesakes.arena = &scratch, .scratch = &scratch};
    compiler.seen = seen_files_open(head, &pipeline->change.head, &compiler.pending, &scratch);
    bool ok = compile(&compiler, err);
    arena_free(&scratch);
    return ok;
}

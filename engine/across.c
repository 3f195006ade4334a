#include "engine/across.h"

#include "analyzers/structure/classes/coupling.h"
#include "analyzers/structure/imports/cycles.h"
#include "analyzers/structure/imports/graph.h"
#include "analyzers/structure/unused.h"
#include "base/encoding.h"
#include "base/path.h"
#include "rules/rules.h"

enum { MANIFEST_LIMIT = 1024 * 1024 };

static void find_clones(Review *review, CloneHints *hints, Arena *arena) {
    CloneInput *inputs = arena_new(arena, CloneInput, review->files.count);
    for (size_t i = 0; i < review->files.count; i++) {
        const ReviewFile *file = &review->files.items[i];
        if (rule_covers(file, &rule_duplicate_code))
            inputs[i] = (CloneInput){
                .facts = file->facts,
                .content = file->content,
                .skips_tests = !rule_covers_tests(file, &rule_duplicate_code),
                .min_tokens = (uint32_t)file_option(file, &rule_duplicate_code, &option_min_tokens),
                .min_lines = (uint32_t)file_option(file, &rule_duplicate_code, &option_min_lines)};
    }
    review->clones = clones_find(inputs, review->files.count, hints->earlier ? hints : NULL, arena);
    for (size_t i = 0; i < review->files.count; i++)
        review->files.items[i].duplicated = inputs[i].duplicated;
}

static void find_similar(Review *review, SimilarHints *hints, Arena *arena) {
    SimilarInput *inputs = arena_new(arena, SimilarInput, review->files.count);
    for (size_t i = 0; i < review->files.count; i++) {
        const ReviewFile *file = &review->files.items[i];
        if (rule_covers(file, &rule_similar_code))
            inputs[i] = (SimilarInput){file->facts,
                                       (uint32_t)file_option(file, &rule_similar_code, &option_min_tokens),
                                       (uint32_t)file_option(file, &rule_similar_code, &option_min_lines),
                                       file_option(file, &rule_similar_code, &option_min_similarity),
                                       !rule_covers_tests(file, &rule_similar_code),
                                       file->content};
    }
    similar_find(&review->clones, inputs, review->files.count, hints, arena);
}

static bool read_manifest(Str *out, const void *snapshot, const char *path, Arena *arena) {
    const SnapshotEntry *entry = snapshot_find(snapshot, path);
    FileContents contents;
    Error unread; /* without it, more imports count as external or unresolved */
    if (!entry || entry->kind != ENTRY_FILE ||
        !snapshot_read(&contents, snapshot, entry, MANIFEST_LIMIT, arena, &unread))
        return false;
    *out = text_decode(contents.bytes, arena);
    return true;
}

static Manifests list_manifests(const Snapshot *snapshot, Arena *arena) {
    Manifests manifests = {.read = read_manifest, .context = snapshot};
    for (size_t i = 0; i < snapshot->entries.count; i++) {
        const SnapshotEntry *entry = &snapshot->entries.items[i];
        if (import_manifest_name(path_name(entry->path)) && !entry->is_ignored &&
            !strstr(entry->path, "node_modules/"))
            array_push(arena, manifests.paths, entry->path);
        if (str_ends(str_of(entry->path), ".s"))
            array_push(arena, manifests.assembly, entry->path);
    }
    return manifests;
}

void measure_across_files(Review *review, const Snapshot *snapshot, SearchHints *hints, Arena *arena) {
    find_clones(review, &hints->clones, arena);
    find_similar(review, &hints->similar, arena);
    Manifests manifests = list_manifests(snapshot, arena);
    import_graph_build(review, &manifests, arena);
    review->cycle_groups = cycle_groups_find(review, &rule_import_cycle, arena);
    unused_functions_find(review, &manifests, snapshot->project->reads_all, arena);
    classes_measure_across_files(review, arena);
}

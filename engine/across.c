#include "engine/across.h"

#include "analyzers/structure/classes/coupling.h"
#include "analyzers/structure/imports/cycles.h"
#include "analyzers/structure/imports/graph.h"
#include "analyzers/structure/reach/reach.h"
#include "analyzers/structure/unused.h"
#include "base/encoding.h"
#include "base/path.h"
#include "gates/findings.h"
#include "rules/rules.h"
#include "sources/provenance.h"

enum { MANIFEST_LIMIT = 1024 * 1024 };

static void find_clones(Across *across, CloneHints *hints, Arena *arena) {
    Review *review = across->review;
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
    hints = hints->earlier ? hints : NULL;
    across->clones =
        across->previous
            ? clones_update(inputs, review->files.count,
                            (EarlierClones){&across->previous->clones, across->earlier.sources}, hints, arena)
            : clones_find(inputs, review->files.count, hints, arena);
}

/* Suppressions and states are written into the review's clones, and the index must stay as it is. */
static void copy_clones(Review *review, const CloneIndex *index, Arena *arena) {
    for (size_t i = 0; i < index->groups.count; i++)
        array_push(arena, review->clones, clone_copy(&index->groups.items[i], arena));
    for (size_t i = 0; i < review->files.count; i++)
        if (index->duplicated[i])
            review->files.items[i].duplicated =
                arena_copy(arena, index->duplicated[i], review->files.items[i].facts->token_lines.count);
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

typedef struct {
    Across *across;
    Arena *arena;
} ManifestReader;

static bool read_manifest(Str *out, void *context, const char *path, Arena *arena) {
    const ManifestReader *reader = context;
    const Snapshot *snapshot = reader->across->snapshot;
    array_push(reader->arena, reader->across->manifests, str_copy(reader->arena, str_of(path)));
    const SnapshotEntry *entry = snapshot_find(snapshot, path);
    FileContents contents;
    Error unread; /* without it, more imports count as external or unresolved */
    if (!entry || entry->kind != ENTRY_FILE ||
        !snapshot_read(&contents, snapshot, entry, MANIFEST_LIMIT, arena, &unread))
        return false;
    *out = text_decode(contents.bytes, arena);
    return true;
}

static Manifests list_manifests(const Snapshot *snapshot, bool has_modules, Arena *arena) {
    Manifests manifests = {.read = read_manifest};
    for (size_t i = 0; i < snapshot->entries.count; i++) {
        const SnapshotEntry *entry = &snapshot->entries.items[i];
        if (import_manifest_name(path_name(entry->path)) && !entry->is_ignored &&
            !strstr(entry->path, "node_modules/"))
            array_push(arena, manifests.paths, entry->path);
        if (has_modules && reach_may_name_modules(entry->path) && !entry->is_ignored &&
            !provenance_by_path(entry))
            array_push(arena, manifests.asides, entry->path);
        if (str_ends(str_of(entry->path), ".s"))
            array_push(arena, manifests.assembly, entry->path);
    }
    return manifests;
}

static bool are_same_in_both(const Across *across, StringList paths) {
    bool are_same = true;
    for (size_t i = 0; are_same && i < paths.count; i++) {
        const SnapshotEntry *now = snapshot_find(across->snapshot, paths.items[i]),
                            *before = snapshot_find(across->previous->snapshot, paths.items[i]);
        are_same = now && before ? snapshot_entries_are_same(now, before) : now == before;
    }
    return are_same;
}

static bool has_checked_modules(const Review *review) {
    for (const ReviewFile *file = review->files.items; file != array_end(review->files); file++)
        if (file->facts->bindings.count &&
            (rule_covers(file, &rule_unused_export) || rule_covers(file, &rule_unused_file)))
            return true;
    return false;
}

/* What it reads has no bearing on where imports lead, so it is not noted. */
static void find_unreached(Review *review, Manifests manifests, const Snapshot *snapshot, Arena *arena) {
    Arena scratch = {0};
    manifests.context = &(ManifestReader){&(Across){.snapshot = snapshot}, &scratch};
    reach_find(review, &manifests, arena);
    arena_free(&scratch);
}

void across_start(Across *out, Review *review, const Snapshot *snapshot, const Across *previous,
                  Arena *arena) {
    *out = (Across){review, snapshot, previous, *review,
                    earlier_match(review, previous ? &previous->measured : NULL, arena)};
}

void across_find_copies(Across *across, SearchHints *hints, Arena *arena) {
    find_clones(across, &hints->clones, arena);
    copy_clones(across->review, &across->clones, arena);
    find_similar(across->review, &hints->similar, arena);
}

void across_find_links(Across *across, Arena *arena) {
    Review *review = across->review;
    const Across *previous = across->previous;
    bool seeks_unreached = across->snapshot->project->reads_all && has_checked_modules(review);
    Manifests manifests = list_manifests(across->snapshot, seeks_unreached, arena);
    manifests.context = &(ManifestReader){across, arena};
    manifests.are_as_before = previous && are_same_in_both(across, previous->manifests) &&
                              are_same_in_both(across, manifests.paths);
    for (size_t i = 0; manifests.are_as_before && i < previous->manifests.count; i++)
        array_push(arena, across->manifests, previous->manifests.items[i]);
    import_graph_build(review, &manifests, &across->earlier, arena);
    across->measured.graph = review->graph;
    review->cycle_groups = cycle_groups_find(review, &rule_import_cycle, arena);
    across->sought = unused_functions_find(
        review, &manifests, across->snapshot->project->reads_all,
        (EarlierNames){previous ? previous->sought : NULL, across->earlier.sources}, arena);
    classes_measure_across_files(review, arena);
    if (seeks_unreached)
        find_unreached(review, manifests, across->snapshot, arena);
}

void across_check_limits(Across *across, Arena *arena) {
    across->over_limits = findings_over_limits(
        across->review, &across->earlier, across->previous ? across->previous->over_limits : NULL, arena);
}

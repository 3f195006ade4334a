#include "sources/series.h"

#include "base/hash.h"
#include "base/path.h"
#include "sources/git/repository.h"

#define STILL_HELD UINT32_MAX

typedef struct {
    Series *series;
    Map entries;          /* by path, blob and attributes: an index plus one */
    Map held;             /* by path: the lifespan that has not ended, plus one */
    IndexList attributes; /* the lifespans of .gitattributes files */
    uint32_t step;
    Arena *arena;
    Arena scratch; /* lasts one step */
} SeriesReader;

static bool is_attributes(const char *path) {
    return strcmp(path_name(path), ".gitattributes") == 0;
}

static void release(SeriesReader *reader, const char *path) {
    uint32_t *held = map_at(&reader->held, hash_str(str_of(path)));
    if (*held)
        reader->series->lifespans.items[*held - 1].end = reader->step;
    *held = 0;
}

static uint32_t distinct_index(SeriesReader *reader, SnapshotEntry entry) {
    Snapshot *distinct = &reader->series->distinct;
    uint64_t key = hash_mix(hash_str(str_of(entry.path)), hash_str(str_of(entry.blob)));
    key = hash_mix(hash_mix(hash_mix(key, entry.kind), entry.generated), entry.vendored);
    size_t index = map_index(&reader->entries, key, distinct->entries.count);
    if (index == distinct->entries.count) {
        entry.path = str_copy(reader->arena, str_of(entry.path));
        entry.blob = str_copy(reader->arena, str_of(entry.blob));
        array_push(reader->arena, distinct->entries, entry);
    }
    return (uint32_t)index;
}

static void hold(SeriesReader *reader, SnapshotEntry entry) {
    Series *series = reader->series;
    uint32_t index = distinct_index(reader, entry);
    uint64_t path = hash_str(str_of(entry.path));
    uint32_t held = map_get(&reader->held, path);
    if (held && series->lifespans.items[held - 1].entry == index)
        return;
    release(reader, entry.path);
    if (is_attributes(entry.path))
        array_push(reader->arena, reader->attributes, (uint32_t)series->lifespans.count);
    array_push(reader->arena, series->lifespans,
               (Lifespan){series->distinct.entries.items[index].path, index, reader->step, STILL_HELD});
    *map_at(&reader->held, path) = (uint32_t)series->lifespans.count;
}

static void add_if_held(Snapshot *snapshot, SeriesReader *reader, size_t lifespan) {
    const Series *series = reader->series;
    if (series->lifespans.items[lifespan].end != STILL_HELD)
        return;
    SnapshotEntry entry = series->distinct.entries.items[series->lifespans.items[lifespan].entry];
    entry.generated = entry.vendored = ATTRIBUTE_UNSPECIFIED;
    array_push(&reader->scratch, snapshot->entries, entry);
}

/* The new entries get their attributes from the files that are held. If those change, all do. */
static void apply(SeriesReader *reader, DifferenceList differences) {
    const Project *project = reader->series->distinct.project;
    Snapshot news = {.project = project};
    bool affects_all = false;
    for (size_t i = 0; i < differences.count; i++) {
        const GitEntry *entry = &differences.items[i].after;
        affects_all |= is_attributes(entry->path);
        release(reader, entry->path);
        if (entry->id &&
            (project->reads_all || is_attributes(entry->path) || project_selects(project, entry->path)))
            snapshot_add_object(&news, entry, &reader->scratch);
    }
    for (size_t i = 0; i < (affects_all ? reader->series->lifespans.count : reader->attributes.count); i++)
        add_if_held(&news, reader, affects_all ? i : reader->attributes.items[i]);
    snapshot_finish(&news, &reader->scratch);
    for (size_t i = 0; i < news.entries.count; i++)
        hold(reader, news.entries.items[i]);
}

static int compare_lifespans(const void *left, const void *right) {
    const Lifespan *a = left, *b = right;
    int order = strcmp(a->path, b->path);
    return order ? order : compare_sizes(a->begin, b->begin);
}

bool series_read(Series *out, const Project *project, StringList commits, Arena *arena, Error *err) {
    *out = (Series){.distinct = {.project = project}};
    SeriesReader reader = {out, {.arena = arena}, {.arena = arena}, .arena = arena};
    bool ok = true;
    for (; ok && reader.step < commits.count; reader.step++, arena_reset(&reader.scratch)) {
        DifferenceList differences;
        ok = repository_compare(
            &differences, project->repository,
            (CommitPair){reader.step ? commits.items[reader.step - 1] : NULL, commits.items[reader.step]},
            &reader.scratch, err);
        if (ok)
            apply(&reader, differences);
    }
    arena_free(&reader.scratch);
    array_sort(out->lifespans, compare_lifespans);
    return ok;
}

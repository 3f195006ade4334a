#include "engine/dashboard/shown_sources.h"

#include "base/encoding.h"
#include "base/parallel.h"
#include "engine/dashboard/notebook_text.h"
#include "engine/dashboard/secret_lines.h"
#include "engine/explain/explain.h"
#include "engine/measure.h"

enum { MOST_MILLIONS_OF_LINES = 3 };

typedef struct {
    const Review *review;
    Workspace *workspace;
    ShownSource *sources;
} Reading;

/* The facts keep only the sums of the points, so the file is parsed again. */
static PointList points_of(const ReviewFile *file, Str text, Worker *worker) {
    PointList points = {0};
    WorkerMemory *memory = &worker->memory;
    Outline outline;
    Error unparsed; /* the text is still worth showing */
    const Language *language = language_detect(language_hint(file->project_path), text, &memory->scratch);
    if (!file->facts->functions.count || !language ||
        !outline_build(&outline, language, text, &memory->scratch, &memory->parser_heap, &unparsed))
        return points;
    for (size_t i = 0; i < outline.decisions.count; i++) {
        Point point = explain_decision(&outline, &outline.decisions.items[i]);
        if (outline.decisions.items[i].function != NO_INDEX && point.cyclomatic + point.cognitive > 0)
            array_push(&worker->results, points, point);
    }
    return points;
}

size_t shown_size_limit(const char *path) {
    LanguageHint hint = language_hint(path);
    return language_holds_data(hint.language) ? source_size_limit(hint)
                                              : (size_t)MOST_SHOWN_FILE_MB * MEGABYTE;
}

static ShownSource read_source(const ReviewFile *file, const Snapshot *snapshot, Worker *worker) {
    Arena *arena = &worker->results;
    const SnapshotEntry *entry = snapshot_find(snapshot, file->project_path);
    size_t limit = shown_size_limit(file->project_path);
    FileContents contents;
    Error err = {"it is gone"};
    if (!entry || !snapshot_read(&contents, snapshot, entry, limit, &worker->memory.scratch, &err))
        return (ShownSource){.absence = arena_printf(arena, "it could not be read again (%s)", err.message)};
    if (contents.size > limit)
        return (ShownSource){.absence = arena_printf(arena, "it is larger than %zu MB", limit / MEGABYTE)};
    if (file->problem)
        return (ShownSource){.absence = "it was not reviewed, so it was not searched for secrets"};
    Str text = text_decode(contents.bytes, &worker->memory.scratch);
    ShownSource source = {.points = points_of(file, text, worker)};
    text = withhold_secret_lines(notebook_text(file->project_path, text, &worker->memory.scratch),
                                 file->found, &source.withheld, arena);
    source.text = (Str){str_copy(arena, text), text.size};
    return source;
}

static void read_task(void *context, size_t worker, size_t index) {
    const Reading *reading = context;
    Worker *own = &reading->workspace->workers[worker];
    if (reading->sources[index].absence)
        return;
    reading->sources[index] =
        read_source(&reading->review->files.items[index], reading->review->snapshot, own);
    arena_reset(&own->memory.scratch);
}

/* The files that are most likely to be opened come first: the changed, then those with findings. */
static uint8_t *interest_of_files(const Review *review, Arena *arena) {
    uint8_t *interest = arena_new(arena, uint8_t, review->files.count);
    for (size_t i = 0; i < review->findings.count; i++) {
        const Finding *finding = &review->findings.items[i];
        interest[finding->file] = (uint8_t)max_size(interest[finding->file], finding->severity + 1);
    }
    for (size_t i = 0; i < review->files.count; i++)
        if (review->files.items[i].change.is_touched)
            interest[i] = SEVERITY_COUNT + 1;
    return interest;
}

static void choose_files(const Reading *reading) {
    const Review *review = reading->review;
    Arena *arena = &reading->workspace->arena;
    const uint8_t *interest = interest_of_files(review, arena);
    const char *full = arena_printf(arena, "a page holds at most %d million lines. Name its folder to assay",
                                    MOST_MILLIONS_OF_LINES);
    size_t lines = 0;
    for (int level = SEVERITY_COUNT + 1; level >= 0; level--) {
        for (size_t i = 0; i < review->files.count; i++) {
            const ReviewFile *file = &review->files.items[i];
            if (!dashboard_shows(file))
                reading->sources[i].absence = "it is not reported";
            else if (interest[i] == level &&
                     (lines += file->facts->file.lines.total) > (size_t)MOST_MILLIONS_OF_LINES * 1000 * 1000)
                reading->sources[i].absence = full;
        }
    }
}

ShownSource *shown_sources_read(const Review *review, Workspace *workspace) {
    Reading reading = {review, workspace, arena_new(&workspace->arena, ShownSource, review->files.count)};
    choose_files(&reading);
    parallel_for(review->files.count, workspace->worker_count, read_task, &reading);
    return reading.sources;
}

#include "gates/score/folders.h"

#include "base/hash.h"
#include "base/map.h"

typedef struct {
    Review *review;
    Map positions;
    Array(Tally) totals;
    IndexList *chains; /* for each file: its folders, from the top down */
    Arena *arena;
} Folders;

static void add_file(Folders *folders, uint32_t index, const Tally *tally) {
    const ReviewFile *file = &folders->review->files.items[index];
    const char *start = file->path + strlen(file->path) - strlen(file->project_path);
    for (const char *slash = strchr(start, '/'); slash; slash = strchr(slash + 1, '/')) {
        Str folder = {file->path, (size_t)(slash - file->path)};
        size_t position = map_index(&folders->positions, hash_str(folder), folders->totals.count);
        if (position >= folders->totals.count) {
            array_push(folders->arena, folders->totals, (Tally){0});
            array_push(folders->arena, folders->review->folders,
                       (FolderSummary){.path = str_copy(folders->arena, folder)});
        }
        tally_add(&folders->totals.items[position], tally);
        array_push(folders->arena, folders->chains[index], (uint32_t)position);
    }
}

/* Counts `other` once for each folder of `own` that it lies outside of. */
static void count_partner(const Folders *folders, Map *counted, uint32_t own, uint32_t other,
                          bool is_incoming) {
    IndexList chain = folders->chains[own], others = folders->chains[other];
    for (size_t depth = chain.count;
         depth-- > 0 && !(depth < others.count && others.items[depth] == chain.items[depth]);) {
        Fan *fan = &folders->review->folders.items[chain.items[depth]].fan;
        if ((*map_at(counted, ((uint64_t)chain.items[depth] << 32 | other) * 2 + is_incoming))++)
            return;
        ++*(is_incoming ? &fan->fan_in : &fan->fan_out);
    }
}

static int compare_folders(const void *a, const void *b) {
    return strcmp(((const FolderSummary *)a)->path, ((const FolderSummary *)b)->path);
}

void folders_summarize(Review *review, const Tally *files, Arena *arena) {
    Arena scratch = {0};
    Folders folders = {
        review, {.arena = arena}, .chains = arena_new(arena, IndexList, review->files.count), .arena = arena};
    Map counted = {.arena = &scratch};
    for (uint32_t i = 0; i < review->files.count; i++)
        if (review->files.items[i].language || review->files.items[i].problem)
            add_file(&folders, i, &files[i]);
    for (size_t i = 0; i < review->graph.edges.count; i++) {
        const ImportEdge *edge = &review->graph.edges.items[i];
        count_partner(&folders, &counted, edge->from, edge->to, false);
        count_partner(&folders, &counted, edge->to, edge->from, true);
    }
    size_t kept = 0;
    for (size_t i = 0; i < folders.totals.count; i++) {
        const double *sums = folders.totals.items[i].sums;
        review->folders.items[i].summary = tally_summarize(&folders.totals.items[i]);
        if (sums[METRIC_FILES] + sums[METRIC_UNREVIEWED_FILES] > 0) /* some file in it is reported */
            review->folders.items[kept++] = review->folders.items[i];
    }
    review->folders.count = kept;
    array_sort(review->folders, compare_folders);
    arena_free(&scratch);
}

#include "gates/score/groups.h"

#include "base/hash.h"
#include "base/map.h"

typedef struct {
    const Review *review;
    Map positions;
    FolderSummaryList all;
    Array(Tally) totals;
    IndexList *chains; /* for each file: its groups; folders are from the top down */
    Arena *arena;
} Groups;

static void join(Groups *groups, Str name, uint32_t file, const Tally *tally) {
    size_t position = map_index(&groups->positions, hash_str(name), groups->totals.count);
    if (position >= groups->totals.count) {
        array_push(groups->arena, groups->totals, (Tally){0});
        array_push(groups->arena, groups->all, (FolderSummary){.path = str_copy(groups->arena, name)});
    }
    tally_add(&groups->totals.items[position], tally);
    array_push(groups->arena, groups->chains[file], (uint32_t)position);
}

static void join_folders(Groups *folders, uint32_t index, const Tally *tally) {
    const ReviewFile *file = &folders->review->files.items[index];
    const char *start = file->path + strlen(file->path) - strlen(file->project_path);
    for (const char *slash = strchr(start, '/'); slash; slash = strchr(slash + 1, '/'))
        join(folders, (Str){file->path, (size_t)(slash - file->path)}, index, tally);
}

/* Counts `other` once for each folder of `own` that it lies outside of. */
static void count_partner(const Groups *folders, Map *counted, uint32_t own, uint32_t other,
                          bool is_incoming) {
    IndexList chain = folders->chains[own], others = folders->chains[other];
    for (size_t depth = chain.count;
         depth-- > 0 && !(depth < others.count && others.items[depth] == chain.items[depth]);) {
        Fan *fan = &folders->all.items[chain.items[depth]].fan;
        if ((*map_at(counted, ((uint64_t)chain.items[depth] << 32 | other) * 2 + is_incoming))++)
            return;
        ++*(is_incoming ? &fan->fan_in : &fan->fan_out);
    }
}

/* The files of its clone or its cycle. */
static IndexList files_sharing(const Review *review, const Finding *finding, Arena *arena) {
    IndexList files = finding->cycle_group ? finding->cycle_group->files : (IndexList){0};
    for (size_t i = 0; finding->clone != NO_INDEX && i < review->clones.items[finding->clone].places.count;
         i++)
        array_push(arena, files, review->clones.items[finding->clone].places.items[i].file);
    return files;
}

/* `latest` has, for each group, the last finding that it has counted. */
static void share_finding(Groups *groups, const Finding *finding, const Finding **latest, Arena *scratch) {
    IndexList files = files_sharing(groups->review, finding, scratch), own = groups->chains[finding->file];
    for (size_t i = 0; files.count && i < own.count; i++)
        latest[own.items[i]] = finding;
    for (size_t i = 0; i < files.count; i++) {
        IndexList chain = groups->chains[files.items[i]];
        for (size_t j = 0; groups->review->files.items[files.items[i]].is_reported && j < chain.count; j++) {
            if (latest[chain.items[j]] != finding)
                tally_count_finding(&groups->totals.items[chain.items[j]], finding,
                                    finding_minutes(groups->review, finding));
            latest[chain.items[j]] = finding;
        }
    }
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const FolderSummary *)a)->path, ((const FolderSummary *)b)->path);
}

static FolderSummaryList finish(Groups *groups, Arena *scratch) {
    const Finding **latest = arena_new(scratch, const Finding *, groups->all.count);
    for (size_t i = 0; groups->all.count && i < groups->review->findings.count; i++)
        share_finding(groups, &groups->review->findings.items[i], latest, scratch);
    size_t kept = 0;
    for (size_t i = 0; i < groups->totals.count; i++) {
        const double *sums = groups->totals.items[i].sums;
        groups->all.items[i].summary = tally_summarize(&groups->totals.items[i]);
        if (sums[METRIC_FILES] + sums[METRIC_UNREVIEWED_FILES] > 0) /* some file in it is reported */
            groups->all.items[kept++] = groups->all.items[i];
    }
    groups->all.count = kept;
    array_sort(groups->all, compare_names);
    return groups->all;
}

void groups_summarize(Review *review, const Tally *files, Arena *arena) {
    Arena scratch = {0};
    Groups folders = {review, {.arena = &scratch}, .arena = arena}, owners = folders;
    Map counted = {.arena = &scratch};
    folders.chains = arena_new(&scratch, IndexList, review->files.count);
    owners.chains = arena_new(&scratch, IndexList, review->files.count);
    for (uint32_t i = 0; i < review->files.count; i++) {
        const ReviewFile *file = &review->files.items[i];
        join_folders(&folders, i, &files[i]);
        for (size_t j = 0; j < file->owners.count; j++)
            join(&owners, str_of(file->owners.items[j]), i, &files[i]);
    }
    for (size_t i = 0; i < review->graph.edges.count; i++) {
        const ImportEdge *edge = &review->graph.edges.items[i];
        count_partner(&folders, &counted, edge->from, edge->to, false);
        count_partner(&folders, &counted, edge->to, edge->from, true);
    }
    review->folders = finish(&folders, &scratch);
    review->owners = finish(&owners, &scratch);
    arena_free(&scratch);
}

/* Walks back from HEAD, keeping the name that each of today's files had at the time. */
#include "engine/history/churn.h"

#include "base/date.h"
#include "base/hash.h"
#include "engine/history/coupling.h"
#include "sources/git/commits.h"

enum { LEAST_COMMITS = 100, MOST_COMMITS = 2000, HALF_LIFE_DAYS = 180, SWEEP_FILES = 20 };

typedef struct {
    Repository *repository;
    Churn *churn;
    Map names;   /* by path: a file's index plus one */
    Map authors; /* by file and name */
    Couplings couplings;
    int64_t head_time;
    Arena scratch; /* lasts one commit */
} ChurnWalk;

static uint32_t file_edited(const ChurnWalk *walk, const Difference *item) {
    bool is_edit = item->after.id && !(item->before.id && strcmp(item->before.id, item->after.id) == 0);
    return is_edit ? map_get(&walk->names, hash_str(str_of(item->after.path))) - 1 : NO_INDEX;
}

/* A commit that sweeps over many files, as a reformatting does, says little about each. */
static double weight_of(const ChurnWalk *walk, const Commit *commit, DifferenceList differences) {
    size_t edited = 0;
    for (size_t i = 0; i < differences.count; i++)
        edited += file_edited(walk, &differences.items[i]) != NO_INDEX;
    double days = fmax((double)(walk->head_time - commit->time), 0) / DAY_SECONDS;
    return exp2(-days / HALF_LIFE_DAYS) * SWEEP_FILES / (double)max_size(edited, SWEEP_FILES);
}

static void count_edits(ChurnWalk *walk, const Commit *commit, const char *author,
                        DifferenceList differences) {
    double weight = weight_of(walk, commit, differences);
    IndexList edited = {0};
    for (size_t i = 0; i < differences.count; i++) {
        uint32_t file = file_edited(walk, &differences.items[i]);
        if (file == NO_INDEX)
            continue;
        Churn *churn = &walk->churn[file];
        churn->commits++;
        churn->weight += weight;
        churn->authors += (*map_at(&walk->authors, hash_mix(hash_str(str_of(author)), file)))++ == 0;
        churn->last_date = churn->last_date ? churn->last_date : commit->date;
        array_push(&walk->scratch, edited, file);
    }
    couplings_count(&walk->couplings, edited);
}

static void undo_renames(ChurnWalk *walk, DifferenceList differences) {
    for (size_t i = 0; i < differences.count; i++) {
        const Difference *item = &differences.items[i];
        if (strcmp(item->before.path, item->after.path) == 0)
            continue;
        uint32_t *later = map_at(&walk->names, hash_str(str_of(item->after.path))), file = *later;
        *later = 0;
        *map_at(&walk->names, hash_str(str_of(item->before.path))) = file;
    }
}

static bool step_back(ChurnWalk *walk, const PastCommit *past, Error *err) {
    const char *author = past->commit.author;
    DifferenceList differences;
    /* A merge brings the work of its branch's author. */
    if ((past->merged && !commit_author(&author, walk->repository, past->merged, &walk->scratch, err)) ||
        !repository_compare(&differences, walk->repository, (CommitPair){past->parent, past->commit.id, true},
                            &walk->scratch, err))
        return false;
    count_edits(walk, &past->commit, author, differences);
    undo_renames(walk, differences);
    return true;
}

bool churn_measure(Advice *advice, const Review *review, Workspace *workspace, Error *err) {
    ChurnWalk walk = {workspace->project.repository,
                      advice->churn,
                      {.arena = &workspace->arena},
                      {.arena = &workspace->arena},
                      {.positions.arena = &workspace->arena}};
    CommitLimits limits = {LEAST_COMMITS, MOST_COMMITS, .seconds = YEAR_SECONDS};
    CommitLine line = {0};
    bool ok = commits_behind_head(&line, walk.repository, limits, &workspace->arena, err);
    for (uint32_t i = 0; i < review->files.count; i++)
        if (review->files.items[i].language)
            *map_at(&walk.names, hash_str(str_of(review->files.items[i].project_path))) = i + 1;
    /* What a first commit edited is not known: it holds all that came before. */
    for (size_t i = 0; ok && i < line.commits.count && line.commits.items[i].parent; i++) {
        walk.head_time = line.commits.items[0].commit.time;
        ok = step_back(&walk, &line.commits.items[i], err);
        arena_reset(&walk.scratch);
        advice->commits++;
        advice->since = line.commits.items[i].commit.date;
    }
    advice->coupled = couplings_rank(&walk.couplings, review, advice->churn, &workspace->arena);
    arena_free(&walk.scratch);
    return ok;
}

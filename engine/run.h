/* One run of the pipeline: a project, its settings, and the memory that its reviews live in. */
#pragma once

#include "engine/across.h"
#include "engine/fetch.h"
#include "gates/baseline/baseline.h"
#include "gates/config/rule_file.h"
#include "sources/change.h"

/* Told how the run is going, on the thread that started it. Either function may be NULL. */
typedef struct {
    void (*progress)(void *context, size_t done, size_t total, const char *things);
    void (*stage_done)(void *context, StageTime stage);
    void *context;
} Observer;

typedef struct {
    StringList paths;
    const char *buffer_path; /* instead of any paths: review `buffer` as if it were saved there */
    Str buffer;
    Array(SnapshotEntry) buffers; /* or these, whose paths start at the top, as if they were named files */
    bool is_staged;
    const char *since;          /* a revision, or NULL */
    const char *until;          /* a revision to review in place of the working tree, or NULL */
    const Change *change;       /* snapshots to review instead of those that the two above name, or NULL */
    const char *config;         /* a rule file, or NULL for the project's own */
    RuleFileReader rule_reader; /* if it is set, it reads `config` and all that this extends */
    const char *config_from;    /* the revision that the rules and the baseline are read from, or NULL */
    StringList assignments;     /* from --set */
    StringList plugins;         /* paths of shared objects */
    StringList coverage, imports, compile_commands; /* files that other tools wrote */
    bool coverage_is_optional, plugins_are_optional;
    bool no_exclude, no_baseline, no_suppressions, no_cache;
    bool may_be_empty;     /* a project with nothing to review is no error */
    StringList cache_dirs; /* none for the usual place; only the first is written to */
    size_t shard, shards;  /* for run_shard, counting from 1 */
    size_t jobs;           /* 0 for all cores */
    Observer observer;
} ReviewRequest;

typedef struct {
    const ReviewRequest *request;
    Project project;
    Settings settings;
    Change change;           /* no bases unless a change is under review */
    Snapshot rules_snapshot; /* for --config-from */
    Matchers *matchers;
    Cache *cache;
    Worker *workers;
    size_t worker_count;
    Array(StageTime) stages;
    double stage_started;
    Arena arena;
} Run;

/* Finds the project and loads its rules. `request` must outlive the run, and the run must not be
 * moved. Call run_close whether this succeeds or not. */
bool run_open(Run *run, const ReviewRequest *request, Error *err);
/* Stores what was measured in the cache, and frees the run's reviews. */
void run_close(Run *run);
/* Where the cache is or would be; NULL if the run keeps none. */
const char *run_cache_folder(Run *run);
/* Opens the cache on first use. */
Cache *run_cache(Run *run);
/* Starts to load what a review of the whole project is likely to need from the cache. */
void run_read_ahead(Run *run);
/* Records the time since the previous stage ended. */
void run_end_stage(Run *run, const char *name);
/* The snapshot whose copy of the project's file `name` judges this run, or NULL for the disk's. */
const Snapshot *run_source_of(const Run *run, const char *name);

/* The snapshot whose attributes and markers say what is generated or vendored, where those of the change must
 * not. NULL if each side's own count. */
const Snapshot *run_trusted_snapshot(const Run *run);

/* Reviews the project. The review belongs to `run`. Fails if a whole project has nothing to review. */
bool run_review(Review *out, Run *run, Error *err);
/* Only measures this shard's share of the files into the cache, and counts them. Fails if it cannot store
 * them. */
bool run_shard(size_t *files, Run *run, Error *err);
typedef struct {
    SearchHints hints;
    bool is_in_change;
} Judging;

/* The step of run_review from a snapshot's measured files to its findings, which belong to `arena`. Several
 * threads may take it at once, each for a review of its own. */
void run_judge(Review *review, const Snapshot *snapshot, const Run *run, Judging *judging, Arena *arena);

/* A workspace is a project with its rules, its Git session, its workers and the facts of the files that were
 * measured. It lasts, and gives any number of reviews. One thread uses it at a time. */
#pragma once

#include "engine/across.h"
#include "engine/fetch.h"
#include "gates/baseline/baseline.h"
#include "gates/config/rule_file.h"
#include "sources/change.h"

/* Told how the run is going, on the thread that started it. Each function may be NULL. */
typedef struct {
    void (*progress)(void *context, size_t done, size_t total, const char *things);
    void (*stage_done)(void *context, StageTime stage);
    void *context;
    bool (*is_cancelled)(
        void *context); /* asked between stages; the review then fails with REVIEW_CANCELLED */
} Observer;

#define REVIEW_CANCELLED "the review was cancelled"

/* What a run of the tests showed, on a line of the change. */
typedef struct {
    const Rule *rule;
    const char *path, *message; /* the path starts at the top */
    uint32_t line;
} Observed;

typedef Array(Observed) ObservedList;

typedef struct {
    StringList paths;
    const char *buffer_path; /* instead of any paths: review `buffer` as if it were saved there */
    Str buffer;
    SnapshotEntryList buffers;  /* or these, whose paths start at the top, as if they were named files */
    SnapshotEntryList overlays; /* unsaved text that lies over the working tree */
    const Change *listed;       /* the working tree and its base, if they were listed before */
    const Review *earlier;      /* of the same `listed`, whose work on unchanged files is taken over */
    bool skips_gates;           /* the review then has no summary, and has not passed */
    bool is_staged;
    const char *since;          /* a revision, or NULL */
    const char *until;          /* a revision to review in place of the working tree, or NULL */
    const Change *change;       /* snapshots to review instead of those that the two above name, or NULL */
    const char *change_name;    /* what reports call `change` */
    PatternList also_included;  /* files to review whatever would leave them out */
    const Rule *also_enabled;   /* a built-in rule to apply even if it is off, or NULL */
    const char *config;         /* a rule file, or NULL for the project's own */
    RuleFileReader rule_reader; /* if it is set, it reads `config` and all that this extends */
    const char *config_from;    /* the revision that the rules and the baseline are read from, or NULL */
    StringList assignments;     /* from --set */
    StringList plugins;         /* paths of shared objects */
    StringList coverage, imports, compile_commands; /* files that other tools wrote */
    ObservedList observed;
    bool coverage_is_optional, plugins_are_optional;
    bool no_exclude, no_baseline, no_suppressions, no_cache;
    bool reads_only_top_rules; /* for what needs no listing of the subfolders */
    const char *owner;         /* only this one's files are reported, or NULL */
    bool may_be_empty;         /* a project with nothing to review is no error */
    StringList cache_dirs;     /* none for the usual place; only the first is written to */
    size_t shard, shards;      /* for workspace_shard, counting from 1 */
    size_t jobs;               /* 0 for all cores */
    Observer observer;
} ReviewRequest;

struct Pipeline;

typedef struct {
    const ReviewRequest *request; /* that it was opened with */
    Project project;
    Settings settings;
    Change change;           /* for --staged and --until, since the rules are read from its head */
    Snapshot rules_snapshot; /* for --config-from */
    Matchers *matchers;
    Cache *cache;
    Worker *workers;
    size_t worker_count;
    struct Pipeline *reviews; /* those that were not freed yet, the latest first */
    Array(StageTime) stages;
    double stage_started;
    Arena arena;
} Workspace;

/* Finds the project and loads its rules. `request` must outlive the workspace, which must not be moved. Call
 * workspace_close whether this succeeds or not. */
bool workspace_open(Workspace *workspace, const ReviewRequest *request, Error *err);
/* Stores what was measured in the cache, and frees the reviews that are left. */
void workspace_close(Workspace *workspace);

/* Reviews the project as it is now, by the workspace's own request. The review never changes, and lasts until
 * review_free or workspace_close. Fails if a whole project has nothing to review. */
bool workspace_review(const Review **out, Workspace *workspace, Error *err);
/* The same for another request, whose paths, rule files, plugins and cache must be the workspace's. It need
 * last only for the call. */
bool workspace_review_as(const Review **out, Workspace *workspace, const ReviewRequest *request, Error *err);
void review_free(const Review *review);
/* Only measures this shard's share of the files into the cache, and counts them. Fails if it cannot store
 * them. */
bool workspace_shard(size_t *files, Workspace *workspace, Error *err);

/* Where the cache is or would be; NULL if none is kept. */
const char *workspace_cache_folder(Workspace *workspace);
/* Opens the cache on first use. */
Cache *workspace_cache(Workspace *workspace);
/* Starts to load what a review of the whole project is likely to need from the cache. */
void workspace_read_ahead(Workspace *workspace);
/* Records the time since the previous stage ended. */
void workspace_end_stage(Workspace *workspace, const char *name);
/* The snapshot whose copy of the project's file `name` judges the reviews, or NULL for the disk's. */
const Snapshot *workspace_source_of(const Workspace *workspace, const char *name);

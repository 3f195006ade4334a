/* One snapshot, measured and judged. It belongs to the workspace that made it. */
#pragma once

#include "model/clone.h"
#include "model/coverage.h"
#include "model/facts.h"
#include "model/finding.h"
#include "model/registry.h"

/* What a change did to one file. Moved lines, and edits to a clone that the base had, are not added. */
typedef struct {
    bool is_touched;
    const char *former_path; /* of a touched file in the first base, from the top; NULL if it is new */
    uint32_t added_lines;
    uint32_t duplicated_lines; /* the added lines that are in new clones */
    const uint8_t *edited;     /* for each of Facts.token_lines, whether it differs; NULL if none does */
    Array(bool) new_text;      /* for each line; filled only where other tools' reports need it */
    bool *new_words;           /* likewise, without the lines that were only reformatted */
    bool *lost_name; /* likewise, whether it uses a name whose definition the change removed; may be NULL */
} FileChange;

typedef struct {
    Fan fan;
    uint32_t resolved, external, unresolved; /* its import statements, by where they lead */
    const uint32_t *targets;                 /* for each import: the one file that it leads to, or NO_INDEX */
    IndexList implied;                       /* its imports that only code which the compiler writes uses */
} FileLinks;

/* What is known of a class once all files are seen. */
typedef struct {
    uint32_t coupling;   /* CBO */
    const bool *counted; /* for each of its references, whether it is among those */
    uint32_t groups;     /* LCOM4; 0 if some of its methods cannot be seen with the rest */
} ClassMeasures;

/* Who uses a module or an export. */
typedef enum { USED_BY_PRODUCT, USED_BY_TESTS, USED_BY_NOTHING } UsedBy;

typedef struct {
    UsedBy file;
    uint8_t *bindings; /* a UsedBy for each of Facts.bindings; NULL if none is in doubt */
} FileReach;

typedef struct ReviewFile {
    const char *path;         /* as reports show it */
    const char *project_path; /* relative to the top of the project, as patterns see it */
    const char *language;     /* NULL for other text, and for a folder that cannot be read */
    const char *problem;      /* why it could not be reviewed, or NULL; its facts are then empty */
    const Facts *facts;
    const Facts *found; /* holds what the run's queries and plugins found; may be NULL */
    uint64_t content;   /* equal for files with the same bytes and language */
    const RuleSet *rules;
    bool is_test, is_translation;
    bool is_reported;         /* false if it was read only for the sake of rules that look across files */
    uint8_t *duplicated;      /* for each of Facts.token_lines, whether it is in a clone; NULL if none is */
    uint32_t accepted_copies; /* the lines that only a suppression keeps out of `duplicated` */
    StringList owners;        /* by CODEOWNERS */
    FileChange change;
    FileCoverage coverage;
    FileLinks links;
    FileReach reach;
    const ClassMeasures *classes; /* for each of Facts.classes */
    const bool *is_unused;        /* for each of Facts.unnamed: no other file names it either */
    const char *unknown_language; /* "Elixir", for source in a language that assay cannot read */
} ReviewFile;

typedef struct {
    const char *path, *project_path, *reason;
    bool is_reported;
    bool is_old; /* the base left it out too */
} SkippedFile;

typedef struct {
    const char *path;
    Summary summary;
    Fan fan;
} FolderSummary;

typedef Array(FolderSummary) FolderSummaryList;

typedef enum { GATE_PASSED, GATE_FAILED, GATE_SKIPPED } GateStatus;

extern const char *const gate_status_names[];

typedef struct {
    const Gate *gate;
    GateStatus status;
    double value;
    const char *remark; /* why it was skipped, or passed beyond its limit; else NULL */
} GateResult;

static inline bool gate_counts_findings(const Gate *gate) {
    return gate->metric >= METRIC_NOTES && gate->metric <= METRIC_ERRORS;
}

typedef struct {
    const char *name;
    double seconds;
} StageTime;

typedef struct {
    const char *path; /* NULL if its file is not reported */
    const Suppression *suppression;
    const Facts *facts;
    uint32_t findings; /* how many it hides */
    const char *reason;
} SuppressionUse;

typedef struct {
    const Settings *settings;
    const struct Snapshot *snapshot; /* that was reviewed */
    const char *change_name;         /* "the staged change", say; NULL if no change is under review */
    StringList base_commits;         /* none before a first commit, several during a merge */
    bool has_baseline;
    bool sees_whole_project;
    bool has_coverage;             /* without it, the metrics of coverage are NAN */
    bool has_only_coverage_totals; /* some report does not say which lines ran */
    bool coverage_is_optional;     /* a gate on coverage is then skipped, and not failed, for want of it */
    bool plugins_are_optional;     /* likewise a gate on a plugin's metric */
    Array(ReviewFile) files;       /* by path, then those added only to carry a finding */
    Array(SkippedFile) skipped;    /* by path */
    const KnownIncludes *known_includes; /* NULL without a compilation database */
    ImportGraph graph;
    CycleGroupList cycle_groups;
    CloneList clones;
    ToolFindingList tool_findings;
    FindingList findings; /* by path and place */
    FindingList resolved; /* of the base; their indexes mean nothing here */
    Array(SuppressionUse) suppressions;
    StringList notices; /* sentences on what could not be used of other tools' reports */
    Summary summary, change_summary;
    FolderSummaryList folders;
    FolderSummaryList owners; /* each with its name as its path */
    Array(GateResult) gates;
    bool passed;
    Array(StageTime) timing;
} Review;

/* 0 for an option that the rule does not have. */
double file_option(const ReviewFile *file, const Rule *rule, const Option *option);

/* Whether the rule is on for the file, and does not exempt it as a test. */
bool rule_covers(const ReviewFile *file, const Rule *rule);
bool rule_covers_tests(const ReviewFile *file, const Rule *rule);
/* Whether the rule is lenient, and the function is a test or follows the pattern of a translation. */
bool function_only_warns(const ReviewFile *file, uint32_t function, const Rule *rule);
/* The file's code lines, without those marked as test code if the rule leaves tests alone. */
uint32_t rule_code_lines(const ReviewFile *file, const Rule *rule);
uint32_t file_duplicated_lines(const ReviewFile *file);
/* Whether reports list the file with its numbers. In a change they list only those that it touches. */
bool review_lists_file(const Review *review, const ReviewFile *file);

static inline bool file_is_measured(const ReviewFile *file) {
    return file->language && !file->problem;
}

static inline bool file_loses_code(const ReviewFile *file) {
    return file->language && file->facts->file.lost_lines;
}
/* Whether it is source that was not measured, or not all of it. */
static inline bool file_is_unreviewed(const ReviewFile *file) {
    return file->problem || file->unknown_language || file_loses_code(file);
}
/* Whether the coverage of any file counts branches. */
bool review_has_branches(const Review *review);
/* Whether the file at that path from the top of the project was left out. */
bool review_skips(const Review *review, const char *project_path);
/* The identity of one of its functions, or with NO_INDEX of the code outside any. */
Identity function_identity(const ReviewFile *file, uint32_t function);
/* A new finding at the top of the file, with no message yet. `function` may be NO_INDEX. */
Finding finding_start(const Review *review, const Rule *rule, uint32_t file, uint32_t function);
/* Writes `mark` over the clone's lines. `marks` has a row like ReviewFile.duplicated, or NULL, for each file.
 */
void clone_mark(const Review *review, const Clone *clone, uint8_t **marks, uint8_t mark);

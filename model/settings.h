/* What the rule files and the command line ask for, after `extends` is resolved. */
#pragma once

#include "base/json.h"
#include "base/map.h"
#include "base/pattern.h"
#include "model/query.h"
#include "model/summary.h"

/* A set of patterns, with their text for showing. */
typedef struct {
    PatternList patterns;
    StringList texts;
} PathSet;

/* The files that an override applies to. NULL selects all. */
typedef struct Selector {
    PathSet paths;        /* empty for any */
    StringList languages; /* empty for any */
    const struct Selector *outer;
} Selector;

typedef struct {
    const char *rule; /* an id, or a tool's name followed by a slash and a star */
    const Option *option;
    double value;
    JsonPlace origin;
    const Selector *selector;
    bool is_command_line;
} Assignment;

/* Fill it with array_push. */
typedef struct {
    Assignment *items;
    size_t count, capacity;
    const struct AssignmentIndex *index; /* NULL unless assignments_index made one */
} AssignmentList;

typedef void AssignmentVisitor(void *context, const Assignment *assignment);

/* Keeps a lookup from trying every override. Call it once the list is complete. */
void assignments_index(AssignmentList *list, Arena *arena);
/* Visits those whose selector matches, in no order and possibly twice. A NULL `path` matches no selector. */
void assignments_visit(const AssignmentList *list, const char *path, const char *language,
                       AssignmentVisitor *visit, void *context);

/* Every rule that a run knows, and the values that were given to their options. Rule files, --set, comments
 * and baselines may name a tool's rule in a run without that tool, so values are kept by id. */
typedef struct {
    Array(const Rule *) rules; /* the built-in ones first */
    size_t builtin_count;
    Map by_id, by_address;      /* positions in `rules`, plus one */
    AssignmentList assignments; /* in the order that they were read */
    StringList tools;           /* those that ran, though they may have declared no rule */
    bool drops_defaults;        /* only the rules that are named, and the essential ones, are on */
    Arena *arena;
} Registry;

/* The options of the built-in rules for one file, worked out in advance. */
typedef struct {
    const Registry *registry;
    double (*values)[OPTION_SLOTS];
} RuleSet;

/* One of the lists `exclude`, `include` and `tests`, within the override that brought it. */
typedef struct {
    PathSet paths;
    const Selector *selector;
} PathRule;

typedef Array(PathRule) PathRuleList;

typedef struct {
    Metric metric; /* METRIC_ABSENT until the plugin that has it is loaded */
    const char *metric_name;
    bool is_on_change;
    bool has_max, has_min;
    double max, min;
    double grace_lines;
    const Selector *selector;
    JsonPlace origin;
} Gate;

typedef Array(Gate) GateList;

typedef struct {
    const char *name;
    const Selector *selector;
    StringList may_use;  /* names of layers */
    StringList forbids;  /* outside packages */
    bool is_independent; /* each folder that its patterns match is a layer of its own */
    const Json *source;  /* in the rule file */
} Layer;

/* An import path that only a bundler knows. Each may have one star. */
typedef struct {
    const char *from, *to; /* `to` starts at the top of the project */
    const Selector *selector;
} Alias;

typedef Array(Alias) AliasList;

typedef struct {
    const char *rule_file; /* NULL if only the default applies */
    StringList files;      /* all that were read */
    RuleSet rules;         /* for a file that no override selects */
    Registry *registry;
    AssignmentList overrides; /* in the order that they apply */
    PathRuleList exclude, include, tests;
    StringList test_command; /* for `verify`; may be empty */
    GateList gates;
    Array(Layer) layers;
    QueryRuleList queries; /* the shipped ones, on or off, and then the rule files' */
    AliasList aliases;
    const char *focus, *focus_language; /* the file for which settings_option answers, or NULL */
    AddedMetricList metrics;            /* of plugins */
} Settings;

/* One of `settings->metrics`, or METRIC_ABSENT. */
Metric settings_find_metric(const Settings *settings, const char *name);

/* `path` is relative to the top of the project. A NULL `language` matches no list of languages. */
bool selector_matches(const Selector *selector, const char *path, const char *language);
/* As patterns_select, for the deepest match among the rules that apply to the file. */
size_t path_rules_select(const PathRuleList *rules, const char *path, const char *language);
/* Where `include` matches too, the pattern that reaches deeper into the path wins. */
bool settings_exclude(const Settings *settings, const char *path, const char *language);
/* Where a file stands among the layers. */
typedef struct {
    const Layer *layer; /* NULL if it is in none, and so free to use and be used */
    Str folder;         /* in an independent layer: the part of its path that the pattern matches */
} Stratum;

/* The layer is that whose pattern reaches deepest into the path, the first on a tie. */
Stratum settings_layer_of(const Settings *settings, const char *path, const char *language);
bool layer_may_use(Stratum user, Stratum used);
/* The entry of `forbids` that names the import's target or a package above it, or NULL. */
const char *layer_forbids(const Layer *layer, const char *target);

/* What the rule files and the command line ask for, after `extends` is resolved. */
#pragma once

#include "base/json.h"
#include "base/pattern.h"
#include "model/query.h"
#include "model/summary.h"

/* The built-in rules. Ids from RULE_COUNT on are given out at run time; see model/added_rules.h. */
typedef enum {
    RULE_CYCLOMATIC,
    RULE_COGNITIVE,
    RULE_NESTING,
    RULE_PARAMETERS,
    RULE_FUNCTION_LENGTH,
    RULE_FILE_LENGTH,
    RULE_DUPLICATE,
    RULE_SIMILAR,
    RULE_UNREACHABLE,
    RULE_UNUSED_IMPORT,
    RULE_UNUSED_FUNCTION,
    RULE_CYCLE,
    RULE_LAYER,
    RULE_COUPLING,
    RULE_COHESION,
    RULE_TODO,
    RULE_SECRET,
    RULE_NEW_SUPPRESSION,
    RULE_UNUSED_SUPPRESSION,
    RULE_UNREVIEWED,
    RULE_SYNTAX,
    RULE_COUNT
} RuleId;

typedef enum {
    OPTION_SEVERITY,
    OPTION_MAX,
    OPTION_TOLERANCE,
    OPTION_FLAT_SWITCH,
    OPTION_MIN_TOKENS,
    OPTION_MIN_LINES,
    OPTION_MIN_SIMILARITY,
    OPTION_INCLUDE_TESTS,
    OPTION_ENABLED, /* not written as such: "off" clears it, and the severity is kept for later */
    OPTION_COUNT
} OptionId;

extern const char *const builtin_rule_names[RULE_COUNT];
extern const char *const option_names[OPTION_COUNT];
extern const char *const severity_names[SEVERITY_COUNT];

bool rule_has_option(RuleId rule, OptionId option);
bool option_is_switch(OptionId option);
bool option_is_looser(OptionId option, double before, double after);
/* The value as a rule file would give it. Static, or in `arena`. */
const char *option_value_text(Arena *arena, OptionId option, double value);

typedef struct AddedRules AddedRules;

/* The rules as they apply to one file. A switch is 0 or 1, and a severity is a Severity. */
typedef struct {
    double options[RULE_COUNT][OPTION_COUNT];
    AddedRules *added; /* the same for all files */
} RuleSet;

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
    RuleId rule; /* RULE_COUNT for any added rule */
    const char *rule_name;
    OptionId option;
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
    StringList may_use; /* names of layers */
    const Json *source; /* in the rule file */
} Layer;

typedef struct {
    const char *rule_file; /* NULL if only the default applies */
    StringList files;      /* all that were read */
    RuleSet rules;         /* for a file that no override selects */
    JsonPlace origins[RULE_COUNT][OPTION_COUNT];
    AssignmentList overrides; /* in the order that they apply */
    PathRuleList exclude, include, tests;
    GateList gates;
    Array(Layer) layers;
    QueryRuleList queries;   /* the shipped ones, on or off, and then the rule files' */
    AddedMetricList metrics; /* of plugins */
} Settings;

/* The names of all rules, built-in and added, by RuleId. The list belongs to `arena`. */
StringList settings_rule_names(const Settings *settings, Arena *arena);
/* One past the last RuleId. */
RuleId settings_rule_count(const Settings *settings);
const char *settings_rule_name(const Settings *settings, RuleId rule);
/* settings_rule_count if there is none by that name. */
RuleId settings_find_rule(const Settings *settings, const char *name);
/* One of `settings->metrics`, or METRIC_ABSENT. */
Metric settings_find_metric(const Settings *settings, const char *name);
/* An option's value for a file that no override selects, and where it came from. */
double settings_option(const Settings *settings, RuleId rule, OptionId option);
JsonPlace settings_origin(const Settings *settings, RuleId rule, OptionId option);

/* `path` is relative to the top of the project. A NULL `language` matches no list of languages. */
bool selector_matches(const Selector *selector, const char *path, const char *language);
/* As patterns_select, for the deepest match among the rules that apply to the file. */
size_t path_rules_select(const PathRuleList *rules, const char *path, const char *language);
/* The rules for one file: those of `settings`, or a changed copy in `arena`. */
const RuleSet *settings_rules_for(const Settings *settings, const char *path, const char *language,
                                  Arena *arena);
/* Where `include` matches too, the pattern that reaches deeper into the path wins. */
bool settings_exclude(const Settings *settings, const char *path, const char *language);
/* The layer whose pattern reaches deepest into the path, the first on a tie. NULL if it is in none. */
const Layer *settings_layer_of(const Settings *settings, const char *path, const char *language);
/* Either may be NULL, which is free to use and be used. */
bool layer_may_use(const Layer *user, const Layer *used);

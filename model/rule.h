/* A rule is one value: what it finds, its options, its cost, its page of the manual and its hooks. Built-in
 * rules, queries, the rules of plugins and those of imported tools are all of this type. */
#pragma once

#include "base/array.h"
#include "base/json.h"
#include "model/charge.h"

typedef enum { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR, SEVERITY_COUNT } Severity;
typedef enum { CATEGORY_MAINTAINABILITY, CATEGORY_BUG, CATEGORY_SECURITY, CATEGORY_COUNT } Category;

extern const char *const severity_names[SEVERITY_COUNT], *const category_names[CATEGORY_COUNT];

typedef enum { OPTION_WHOLE_NUMBER, OPTION_SHARE, OPTION_SWITCH, OPTION_LEVEL } OptionType;

/* Its value is always a double: 0 or 1 for a switch, and a Severity for a level. */
typedef struct {
    const char *name, *description;
    OptionType type;
    double least;
    bool less_is_looser;
} Option;

/* Every rule has the first two. A rule file writes `enabled` only as the severity "off". */
extern const Option option_severity, option_enabled, option_include_tests, option_max, option_tolerance,
    option_include_translations, option_lenient, option_min_growth, option_min_tokens, option_min_lines;

typedef struct {
    const Option *option;
    double value;
} OptionDefault;

/* A rule's options are numbered by slot: first `severity`, then its own, and last `enabled`. */
enum { SLOT_SEVERITY = 0, OWN_OPTION_LIMIT = 6, SLOT_ENABLED = OWN_OPTION_LIMIT + 1, OPTION_SLOTS };

typedef enum {
    PART_COMPLEXITY,
    PART_DUPLICATION,
    PART_DEAD_CODE,
    PART_COUPLING,
    PART_ARCHITECTURE,
    PART_BUGS,
    SCORE_PART_COUNT
} Part;

/* docs/score.md has the formulas. A rule without `minutes` is costed by its severity and category. */
typedef struct {
    double minutes, minutes_per_excess;
    Part part;
    double weight;      /* of each line that a finding concerns */
    double fixed_lines; /* if not 0, a finding counts as so many lines, whatever it spans */
} Cost;

/* What pairs a finding with its counterpart in a base or a baseline, besides its place. */
typedef enum {
    KNOWN_BY_SIGNATURE, /* the signature is its content */
    KNOWN_BY_FUNCTION,  /* it is about a whole function, which stays itself when its parameters change */
    KNOWN_BY_BODY,      /* its place alone never pairs it */
} KnownBy;

/* The faults of a file in the base that would have kept a finding from showing there. It is then old. */
enum {
    HIDDEN_BY_UNREAD_FILE = 1,
    HIDDEN_BY_PARSE_ERROR = 2,
    HIDDEN_BY_LOST_CODE = 4,
    HIDDEN_BY_FAILED_MATCHER = 8
};

struct Check;
struct Comparison;
struct Finding;
struct FunctionFacts;
struct Inspection;
struct Term;
struct ReviewFile;

typedef struct Rule {
    const char *id; /* as rule_id_from gives it: reports print it unescaped */
    Category category;
    Severity severity;
    OptionDefault options[OWN_OPTION_LIMIT];
    Cost cost;

    const char *what, *why; /* a paragraph each; `why` may be NULL */
    const char *notes;      /* Markdown that ends its page, or NULL */
    /* The files of a project in which it finds something, and of one in which it does not. Each file starts
     * with a line "--- NAME". The tests run both, with any `example_options`, as in "max=2 tolerance=0". */
    const char *bad, *good, *example_options;
    const char *before; /* for a rule with `check_change`: the files that both examples are a change of */
    const char *action; /* a verb for the list of what to fix first, which the function or file follows */
    const char *advice; /* a sentence on how to go about it; may be NULL */

    /* Each hook may be NULL. rules/rules.h and rules/comparison.h describe their arguments. */
    void (*check)(const struct Check *check);
    void (*check_project)(const struct Check *check);
    /* Finds what only a comparison with the base shows. Its findings are new. `file` is NULL. */
    void (*check_change)(const struct Check *check, const struct Comparison *comparison);
    /* Looks at each term of the `kinds`, in the space-separated `languages`: see rules/bugs/inspection.h.
     * What it finds is cached with the facts, so it may read no option. */
    void (*inspect)(const struct Inspection *inspection, const struct Term *term);
    uint64_t kinds;
    const char *languages;
    /* Decides which of its findings are new. Without it they are paired by their identities. */
    void (*compare)(const struct Comparison *comparison, const struct Rule *rule);
    /* Moves a new finding to the place that the change added. There is a comparison for each base. */
    void (*blame)(struct Finding *finding, const struct Comparison *comparisons, size_t count, Arena *arena);

    /* For a rule that limits a number of each function. In the texts, "{}" stands for the number. */
    uint32_t (*measure)(const struct FunctionFacts *function, const struct ReviewFile *file);
    Charge (*charge)(const struct ReviewFile *file); /* which points it adds up, if it does */
    const char *measure_sentence, *measure_phrase;
    uint32_t overhead; /* what a function measures merely by being one */

    KnownBy known_by;
    unsigned hidden_by;
    bool counts_lines;      /* reformatting can raise its value */
    bool is_about_imports;  /* each part of a file that is split inherits its findings */
    bool is_about_classes;  /* `identity.function` names a class */
    bool is_about_parsing;  /* its finding goes when the file breaks further */
    bool is_unsuppressible; /* it watches over the review itself, so no comment silences it */
    bool is_off;            /* until a rule file names it */
    bool is_essential;      /* it stays on under "extends": [] */
    bool needs_all_files;   /* it is silent in a run that reads only some */
    bool is_outside;        /* its tool sees no base, and need not have seen every file */
    JsonPlace origin;       /* where it is defined; `file` is NULL for a built-in rule */
    uint64_t definition;    /* a hash of what a rule file says that it matches, else 0 */
} Rule;

/* NULL for an empty slot. */
const Option *rule_option_at(const Rule *rule, size_t slot);
/* OPTION_SLOTS if the rule does not have the option. */
size_t rule_slot_of(const Rule *rule, const Option *option);
/* 0 for an option that the rule does not have. */
double rule_default(const Rule *rule, const Option *option);
/* `text` with "_" for all but letters, digits and inner "./-", in `arena`. */
const char *rule_id_from(const char *text, Arena *arena);
bool option_is_looser(const Option *option, double before, double after);
/* The value as a rule file would give it. Static, or in `arena`. */
const char *option_value_text(Arena *arena, const Option *option, double value);

/* A rule of a plugin or another tool. The texts and `source`, the option that brought it, must outlive it. */
Rule tool_rule(const char *id, const char *what, Severity severity, const char *source);

static inline bool rule_has_option(const Rule *rule, const Option *option) {
    return rule_slot_of(rule, option) < OPTION_SLOTS;
}

static inline bool rule_is_builtin(const Rule *rule) {
    return !rule->origin.file;
}

/* An id with a slash, "TOOL/RULE", belongs to a tool that the command line brings. */
static inline bool is_tool_rule(const char *id) {
    return strchr(id, '/') != NULL;
}

/* The rules for bugs read terms, while the file is being measured. docs/architecture.md shows how to add one.
 */
#pragma once

#include "analyzers/semantic/flow/callees.h"
#include "analyzers/semantic/term.h"
#include "analyzers/semantic/words.h"
#include "base/buffer.h"
#include "base/map.h"
#include "rules/rules.h"

/* For Rule.kinds. */
#define ON(kind) ((uint64_t)1 << TERM_##kind)
#define ON_ANOMALY(name) ((uint64_t)1 << (TERM_KIND_COUNT + ANOMALY_##name))

#define EVERY_LANGUAGE_WITH_TERMS                                                                            \
    "c cpp python javascript typescript go java csharp php rust kotlin ruby swift scala dart"
#define EVERY_LANGUAGE_WITH_FLOW "c cpp python javascript typescript go java csharp"

/* One rule at work on one file. */
typedef struct Inspection {
    const Code *code;
    const Rule *rule;
    const char *language;
    Facts *facts;
    Arena *arena;
    struct Survey *survey; /* what several rules need to know of the whole file, found on first use */
} Inspection;

/* Fills `facts->bugs`, in `arena`. The facts have their language. */
void inspect_outline(Facts *facts, const Outline *outline, Arena *arena);
/* Turns the file's `bugs` into findings. */
void bugs_report(Review *review, uint32_t file, Arena *arena);

void report_bug(const Inspection *inspection, const Term *term, const char *message);
/* Likewise, with the other place that explains it. Nothing is reported across an #if, which may keep the two
 * apart. */
void report_bug_with(const Inspection *inspection, const Term *term, const char *message, const Term *other,
                     const char *other_message);
/* Like report_bug, for a rule whose findings a baseline knows by their lines, as it does a query's. */
void report_bug_by_line(const Inspection *inspection, Span span, const char *message);
/* For the bug that was just reported at `term`, if it was. */
void offer_insertion(const Inspection *inspection, const Term *term, uint32_t offset, const char *text);
/* The term's text for a message, or "this value" if it is long or holds a string. */
const char *spelt(const Inspection *inspection, const Term *term);
/* The text between the quotes of a string or of strings side by side. `data` is NULL for anything else. */
Str string_content(const Inspection *inspection, const Term *term);
/* Where the operator stands. */
Span sign_of(const Inspection *inspection, const Term *binary);
uint32_t column_at(const Inspection *inspection, uint32_t offset);
uint32_t term_line(const Inspection *inspection, const Term *term);

Callees *survey_callees(const Inspection *inspection);
/* The only function of the file with that name, or `no_term`. */
const Term *survey_function(const Inspection *inspection, uint32_t name);
/* Whether some function of the file has a local variable of that name. */
bool survey_has_local(const Inspection *inspection, uint32_t name);
/* How often the file mentions the name without declaring it. */
uint32_t survey_free_uses(const Inspection *inspection, uint32_t name);
/* Whether names may come from where the terms do not show: a star import, `eval`, code that did not parse. */
bool survey_is_open(const Inspection *inspection);
/* The function that the call surely runs: a variable that is only ever that function, or a method of its own
 * class. */
const Term *survey_callee(const Inspection *inspection, const Term *call);

static inline bool is_in(const Inspection *inspection, const char *languages) {
    return str_in(str_of(inspection->language), languages);
}

static inline Str text_of(const Inspection *inspection, const Term *term) {
    return term_text(inspection->code, term);
}

static inline Str name_of(const Inspection *inspection, const Term *term) {
    return term_name(inspection->code, term);
}

#define SAY(...) arena_printf(inspection->arena, __VA_ARGS__)

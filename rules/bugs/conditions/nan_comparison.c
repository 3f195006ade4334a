#include "rules/bugs/inspection.h"

static bool is_nan(const Inspection *inspection, const Term *term) {
    Str text = text_of(inspection, term);
    if (str_is(text, "NaN"))
        return !term->variable && is_in(inspection, "javascript typescript");
    if (str_is(text, "NAN"))
        return !term->variable && is_in(inspection, "c cpp");
    return term->kind != TERM_NAME &&
           str_in(
               text,
               "Number.NaN Double.nan Float.nan CGFloat.nan .nan double.nan Double.NaN Float.NaN double.NaN float.NaN math.NaN() math.nan np.nan numpy.nan f32::NAN f64::NAN std::f32::NAN std::f64::NAN");
}

static void inspect(const Inspection *inspection, const Term *term) {
    if (term->op != OP_EQUAL && term->op != OP_UNEQUAL)
        return;
    const Term *nan = is_nan(inspection, term->last) ? term->last : term->first;
    /* Python's `is` compares the objects. */
    if (is_nan(inspection, nan) &&
        !str_starts(outline_text(inspection->code->outline, sign_of(inspection, term)), "is"))
        report_bug_by_line(inspection, nan->span,
                           SAY("nothing equals %s: ask whether the number is NaN", spelt(inspection, nan)));
}

const Rule rule_nan_comparison = {
    .id = "nan-comparison",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_ERROR,
    .options = {{&option_include_tests, true}},
    .what = "A number is compared with NaN.",
    .why = "NaN equals nothing, not even itself, so the result is always the same.",
    .bad = "--- mean.js\n"
           "export function isEmpty(mean) { return mean === NaN; }\n",
    .good = "--- mean.js\n"
            "export function isEmpty(mean) { return Number.isNaN(mean); }\n",
    .inspect = inspect,
    .kinds = ON(BINARY),
    .languages = "c cpp python javascript typescript go java csharp rust kotlin swift scala dart",
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};

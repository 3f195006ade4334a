#include "rules/bugs/signatures.h"
#include "rules/change/dependants.h"

static const char *misfit_of(const Check *check, const UseFacts *use, UseTarget target) {
    return signature_misfit(str_of(facts_text(target.file->facts, target.definition->signature)),
                            str_of(facts_text(check->file->facts, use->arguments)), check->arena);
}

static bool has_signature(UseTarget target) {
    return target.definition && target.definition->signature;
}

/* Python's calls are wrong-arguments' to check, with or without a change. */
static void check_file(const Check *check, const Review *base, const ReviewFile *earlier) {
    const Facts *facts = check->file->facts;
    for (const UseFacts *use = facts->uses.items; use < array_end(facts->uses); use++) {
        if (!use->arguments || facts->imports.items[use->import].scheme != SCHEME_NODE)
            continue;
        UseTarget now = use_target(check->review, check->file, use);
        if (!now.file || !has_signature(now))
            continue;
        UseTarget before = earlier_target(base, earlier, check->file, use);
        if (!has_signature(before) || before.file->content == now.file->content ||
            misfit_of(check, use, before))
            continue;
        const char *misfit = misfit_of(check, use, now);
        if (misfit)
            report_use(
                check, use, now,
                arena_printf(check->arena, "after the change, %s %s", facts_text(facts, use->name), misfit));
    }
}

static void check_change(const Check *check, const Comparison *comparison) {
    visit_dependants(check, comparison, check_file);
}

const Rule rule_broken_call = {
    .id = "broken-call",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, true}},
    .what = "The change gives a JavaScript function other parameters, and a call in another file still "
            "fits only the old ones.",
    .why = "Nothing fails at the call, and the function goes on with a missing or a misplaced value. The"
           " rule needs `--staged` or `--since`.",
    .before = "--- area.js\n"
              "export function area(side) { return side * side; }\n"
              "--- main.js\n"
              "import { area } from \"./area.js\";\n"
              "show(area(2));\n",
    .bad = "--- area.js\n"
           "export function area(width, height) { return width * height; }\n",
    .good = "--- area.js\n"
            "export function area(width, height = width) { return width * height; }\n",
    .check_change = check_change,
};

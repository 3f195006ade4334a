/* Turns what queries and plugins found into findings. */
#include "model/secrets.h"
#include "rules/custom/matchers.h"

static bool is_exempt_test(const ReviewFile *file, uint32_t function, const Rule *rule) {
    bool is_test = file->is_test || (function != NO_INDEX && file->facts->functions.items[function].is_test);
    return is_test && !rule_covers_tests(file, rule);
}

void matches_report(Review *review, uint32_t index, Arena *arena) {
    const ReviewFile *file = &review->files.items[index];
    const Facts *found = file->found;
    for (size_t i = 0; found && i < found->matches.count; i++) {
        const MatchFacts *match = &found->matches.items[i];
        const Rule *rule = registry_find(review->settings->registry, facts_text(found, match->rule));
        uint32_t function =
            rule == &rule_unreviewed_file ? NO_INDEX : facts_function_at(file->facts, match->line);
        bool is_exempt = is_exempt_test(file, function, rule);
        if (file_option(file, rule, &option_enabled) == 0 || (is_exempt && !match->is_secret))
            continue;
        Finding finding = finding_start(review, rule, index, function);
        /* A secret in a test is often made up, but not always. */
        if (is_exempt && finding.severity == SEVERITY_ERROR)
            finding.severity = SEVERITY_WARNING;
        finding.line = match->line;
        finding.end_line = match->end_line;
        finding.column = match->column;
        finding.message = facts_text(found, match->message);
        if (match->may_quote_secret)
            finding.message = WITHHELD_TEXT;
        finding.identity.body = match->body;
        finding.identity.signature = match->signature;
        array_push(arena, review->findings, finding);
    }
}

#include "rules/rules.h"

#include "base/buffer.h"

const Rule *builtin_rule_find(const char *id) {
    for (size_t i = 0; i < builtin_rule_count; i++)
        if (strcmp(builtin_rules[i]->id, id) == 0)
            return builtin_rules[i];
    return NULL;
}

static Finding *add_finding(const Check *check, uint32_t function, const char *message) {
    Finding finding = finding_start(check->review, check->rule, check->index, function);
    finding.message = message;
    array_push(check->arena, check->review->findings, finding);
    return &array_last(check->review->findings);
}

Finding *report_at(const Check *check, uint32_t line, uint32_t column, const char *message) {
    Finding *finding = add_finding(check, facts_function_at(check->file->facts, line), message);
    finding->line = finding->end_line = line;
    finding->column = column;
    return finding;
}

Finding *report_whole(const Check *check, uint32_t function, const char *message) {
    Finding *finding = add_finding(check, function, message);
    if (function == NO_INDEX)
        return finding;
    const FunctionFacts *facts = &check->file->facts->functions.items[function];
    finding->start_line = facts->start_line;
    finding->line = facts->line;
    finding->end_line = facts->end_line;
    finding->column = facts->column;
    return finding;
}

Finding *report_excess(const Check *check, uint32_t function, uint32_t value, const char *sentence) {
    double limit = file_option(check->file, check->rule, &option_max);
    if (value <= limit)
        return NULL;
    Str start = str_replace(check->arena, str_of(sentence), "{}", arena_printf(check->arena, "%u", value));
    Finding *finding =
        report_whole(check, function,
                     arena_printf(check->arena, "%s, above the limit of %u", start.data, (uint32_t)limit));
    finding->value = value;
    finding->limit = limit;
    return finding;
}

void check_each_function(const Check *check) {
    const ReviewFile *file = check->file;
    double limit = file_option(file, check->rule, &option_max);
    for (uint32_t i = 0; i < file->facts->functions.count; i++) {
        const FunctionFacts *function = &file->facts->functions.items[i];
        uint32_t value = check->rule->measure(function, file);
        if (value <= limit || (function->is_test && !rule_covers_tests(file, check->rule)))
            continue;
        Finding *finding = report_excess(check, i, value, check->rule->measure_sentence);
        if (function_only_warns(file, i, check->rule))
            finding_soften(finding);
    }
}

Finding *report_class(const Check *check, size_t class, uint32_t value, const char *sentence) {
    const ClassFacts *facts = &check->file->facts->classes.items[class];
    Finding *finding = report_excess(check, NO_INDEX, value, sentence);
    if (!finding)
        return NULL;
    finding->line = facts->line;
    finding->start_line = facts->start_line;
    finding->end_line = facts->end_line;
    finding->column = facts->column;
    finding->identity.function = facts_text(check->file->facts, facts->qualified_name);
    finding->identity.body = facts->body;
    finding->message =
        arena_printf(check->arena, "class %s %s", finding->identity.function, finding->message);
    return finding;
}

Finding import_finding(const Review *review, const Rule *rule, const ImportEdge *edge) {
    const Facts *facts = review->files.items[edge->from].facts;
    const ImportFacts *import = &facts->imports.items[edge->import];
    Finding finding = finding_start(review, rule, edge->from, NO_INDEX);
    finding.start_line = import->statement_line;
    finding.line = finding.end_line = import->line;
    finding.column = import->column;
    return finding;
}

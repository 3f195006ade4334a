#include "gates/findings.h"

#include "base/hash.h"
#include "base/map.h"
#include "gates/judges.h"
#include "model/secrets.h"

uint32_t function_measure(const FunctionFacts *function, RuleId rule, const ReviewFile *file) {
    switch (rule) {
    case RULE_CYCLOMATIC:
        return file_option(file, rule, OPTION_FLAT_SWITCH) != 0 ? function->flat_cyclomatic
                                                                : function->cyclomatic;
    case RULE_COGNITIVE:
        return function->cognitive;
    case RULE_NESTING:
        return function->nesting;
    case RULE_PARAMETERS:
        return function->parameters;
    default:
        return function->code_lines;
    }
}

Finding finding_start(const Review *review, RuleId rule, uint32_t file, uint32_t function) {
    const ReviewFile *source = &review->files.items[file];
    Identity identity = function_identity(source, function);
    return (Finding){.rule = rule,
                     .rule_name = settings_rule_name(review->settings, rule),
                     .severity = (Severity)file_option(source, rule, OPTION_SEVERITY),
                     .file = file,
                     .function = function,
                     .clone = NO_INDEX,
                     .path = source->path,
                     .function_name = function == NO_INDEX ? NULL : identity.function,
                     .line = 1,
                     .end_line = 1,
                     .column = 1,
                     .value = NAN,
                     .limit = NAN,
                     .previous = NAN,
                     .accepted = NAN,
                     .latest = NAN,
                     .identity = identity};
}

Finding function_finding(const Review *review, RuleId rule, uint32_t file, uint32_t function) {
    const FunctionFacts *facts = &review->files.items[file].facts->functions.items[function];
    Finding finding = finding_start(review, rule, file, function);
    finding.start_line = facts->start_line;
    finding.line = facts->line;
    finding.end_line = facts->end_line;
    finding.column = facts->column;
    return finding;
}

static void set_excess(Finding *finding, const ReviewFile *file, uint32_t value, Arena *arena) {
    static const char *const phrases[][2] = {
        [RULE_CYCLOMATIC] = {"cyclomatic complexity is", ""},
        [RULE_COGNITIVE] = {"cognitive complexity is", ""},
        [RULE_NESTING] = {"nesting is", " levels deep"},
        [RULE_PARAMETERS] = {"function has", " parameters"},
        [RULE_FUNCTION_LENGTH] = {"function has", " code lines"},
        [RULE_FILE_LENGTH] = {"file has", " code lines"},
    };
    finding->value = value;
    finding->limit = file_option(file, finding->rule, OPTION_MAX);
    finding->message = arena_printf(arena, "%s %u%s, above the limit of %u", phrases[finding->rule][0], value,
                                    phrases[finding->rule][1], (uint32_t)finding->limit);
}

static void judge_functions(Review *review, uint32_t index, RuleId rule, Arena *arena) {
    const ReviewFile *file = &review->files.items[index];
    double limit = file_option(file, rule, OPTION_MAX);
    for (uint32_t i = 0; i < file->facts->functions.count; i++) {
        const FunctionFacts *function = &file->facts->functions.items[i];
        uint32_t value = function_measure(function, rule, file);
        if (value <= limit || (function->is_test && !rule_covers_tests(file, rule)))
            continue;
        Finding finding = function_finding(review, rule, index, i);
        set_excess(&finding, file, value, arena);
        array_push(arena, review->findings, finding);
    }
}

static void judge_length(Review *review, uint32_t index, RuleId rule, Arena *arena) {
    const ReviewFile *file = &review->files.items[index];
    if (rule_code_lines(file, rule) <= file_option(file, rule, OPTION_MAX))
        return;
    Finding finding = finding_start(review, rule, index, NO_INDEX);
    finding.identity.body = file->facts->file.body;
    set_excess(&finding, file, rule_code_lines(file, rule), arena);
    array_push(arena, review->findings, finding);
}

static void judge_todos(Review *review, uint32_t index, RuleId rule, Arena *arena) {
    enum { UNWRAPPED_SIZE = 24 }; /* the start of a comment, which wrapping it anew leaves on its line */
    const Facts *facts = review->files.items[index].facts;
    for (size_t i = 0; i < facts->todos.count; i++) {
        const Todo *todo = &facts->todos.items[i];
        Finding finding = finding_start(review, rule, index, facts_function_at(facts, todo->line));
        finding.line = finding.end_line = todo->line;
        finding.column = todo->column;
        finding.message = facts_text(facts, todo->text);
        Str text = str_of(finding.message);
        finding.identity.body = hash_str(text);
        finding.identity.signature =
            (uint32_t)hash_str(str_slice(text, 0, min_size(text.size, UNWRAPPED_SIZE)));
        if (secrets_touch(review->files.items[index].found, (Span){todo->line, todo->line}))
            finding.message = WITHHELD_TEXT;
        array_push(arena, review->findings, finding);
    }
}

static size_t first_reported_place(const Review *review, const Clone *clone) {
    size_t place = 0;
    while (place + 1 < clone->places.count &&
           !review->files.items[clone->places.items[place].file].is_reported)
        place++;
    return place;
}

void findings_collect(Review *review, Arena *arena) {
    static Judge *const judges[RULE_COUNT] = {
        [RULE_CYCLOMATIC] = judge_functions,
        [RULE_COGNITIVE] = judge_functions,
        [RULE_NESTING] = judge_functions,
        [RULE_PARAMETERS] = judge_functions,
        [RULE_FUNCTION_LENGTH] = judge_functions,
        [RULE_FILE_LENGTH] = judge_length,
        [RULE_UNREACHABLE] = judge_unreachable,
        [RULE_UNUSED_IMPORT] = judge_unused_imports,
        [RULE_UNUSED_FUNCTION] = judge_unused_functions,
        [RULE_COUPLING] = judge_classes,
        [RULE_COHESION] = judge_classes,
        [RULE_TODO] = judge_todos,
        [RULE_UNREVIEWED] = judge_unreviewed,
        [RULE_SYNTAX] = judge_syntax,
    };
    for (uint32_t file = 0; file < review->files.count; file++)
        for (RuleId rule = 0; rule < RULE_COUNT; rule++)
            if (judges[rule] && rule_covers(&review->files.items[file], rule))
                judges[rule](review, file, rule, arena);
    for (uint32_t file = 0; file < review->files.count; file++)
        judge_matches(review, file, arena);
    for (size_t i = 0; i < review->cycle_groups.count; i++)
        array_push(arena, review->findings,
                   cycle_finding(review, &review->cycle_groups.items[i], review->cycle_groups.items[i].cycle,
                                 arena));
    judge_layers(review, arena);
    for (uint32_t clone = 0; clone < review->clones.count; clone++)
        array_push(
            arena, review->findings,
            clone_finding(review, clone, first_reported_place(review, &review->clones.items[clone]), arena));
}

static int compare_findings(const void *left, const void *right) {
    const Finding *a = left, *b = right;
    const uint32_t keys[][2] = {{a->file, b->file},         {a->line, b->line}, {a->column, b->column},
                                {a->function, b->function}, {a->rule, b->rule}, {a->clone, b->clone}};
    for (size_t i = 0; i < COUNT(keys); i++)
        if (keys[i][0] != keys[i][1])
            return compare_sizes(keys[i][0], keys[i][1]);
    return strcmp(a->message, b->message);
}

void findings_finish(Review *review, Arena *arena) {
    Map repeats = {.arena = arena};
    array_sort(review->findings, compare_findings);
    for (size_t i = 0; i < review->findings.count; i++) {
        Finding *finding = &review->findings.items[i];
        uint64_t key =
            hash_mix(hash_str(str_of(finding->rule_name)), hash_str(str_of(finding->identity.path)));
        key = hash_mix(hash_mix(key, hash_str(str_of(finding->identity.function))),
                       finding->identity.signature);
        finding->fingerprint = hash_mix(key, (*map_at(&repeats, key))++);
    }
}

void findings_narrow(Review *review, Arena *arena) {
    uint32_t *new_index = arena_new(arena, uint32_t, review->clones.count);
    size_t kept = 0;
    for (size_t i = 0; i < review->findings.count; i++) {
        const Finding *finding = &review->findings.items[i];
        bool is_known_suppression = finding->rule == RULE_NEW_SUPPRESSION && !finding_counts(finding);
        if (!review->files.items[finding->file].is_reported || is_known_suppression)
            continue;
        if (finding->clone != NO_INDEX)
            new_index[finding->clone] = 1;
        review->findings.items[kept++] = *finding;
    }
    review->findings.count = kept;
    kept = 0;
    for (size_t i = 0; i < review->clones.count; i++) {
        if (new_index[i]) {
            new_index[i] = (uint32_t)kept;
            review->clones.items[kept++] = review->clones.items[i];
        }
    }
    review->clones.count = kept;
    for (size_t i = 0; i < review->findings.count; i++)
        if (review->findings.items[i].clone != NO_INDEX)
            review->findings.items[i].clone = new_index[review->findings.items[i].clone];
}

#include "model/review.h"

#include <stdlib.h>

const char *const state_names[STATE_COUNT] = {"new", "worse", "old", "suppressed"};
const char *const gate_status_names[] = {"passed", "failed", "skipped"};

double file_option(const ReviewFile *file, const Rule *rule, const Option *option) {
    const Registry *registry = file->rules->registry;
    if (!rule_is_builtin(rule))
        return registry_option(registry, rule, option, file->project_path, file->language);
    size_t slot = rule_slot_of(rule, option);
    return slot < OPTION_SLOTS ? file->rules->values[registry_index(registry, rule)][slot] : 0;
}

bool rule_covers_tests(const ReviewFile *file, const Rule *rule) {
    return file_option(file, rule, &option_include_tests) != 0 ||
           !rule_has_option(rule, &option_include_tests);
}

bool rule_covers(const ReviewFile *file, const Rule *rule) {
    if (file->is_translation && rule_has_option(rule, &option_include_translations) &&
        file_option(file, rule, &option_include_translations) == 0)
        return false;
    return file_option(file, rule, &option_enabled) != 0 && (!file->is_test || rule_covers_tests(file, rule));
}

uint32_t rule_code_lines(const ReviewFile *file, const Rule *rule) {
    const FileFacts *facts = &file->facts->file;
    return facts->lines.code - (rule_covers_tests(file, rule) ? 0 : facts->test_lines);
}

uint32_t file_duplicated_lines(const ReviewFile *file) {
    uint32_t count = 0;
    for (size_t i = 0; file->duplicated && i < file->facts->token_lines.count; i++)
        count += file->duplicated[i] != 0;
    return count;
}

bool review_lists_file(const Review *review, const ReviewFile *file) {
    return file->is_reported && file_is_measured(file) && (!review->change_name || file->change.is_touched);
}

bool review_has_branches(const Review *review) {
    for (const ReviewFile *file = review->files.items; file != array_end(review->files); file++)
        if (file->coverage.branches.total)
            return true;
    return false;
}

static int compare_with_skipped(const void *path, const void *file) {
    return strcmp(path, ((const SkippedFile *)file)->project_path);
}

bool review_skips(const Review *review, const char *project_path) {
    return review->skipped.count && bsearch(project_path, review->skipped.items, review->skipped.count,
                                            sizeof(SkippedFile), compare_with_skipped);
}

Identity function_identity(const ReviewFile *file, uint32_t function) {
    if (function == NO_INDEX)
        return (Identity){.path = file->project_path, .function = ""};
    const FunctionFacts *facts = &file->facts->functions.items[function];
    return (Identity){file->project_path, facts_text(file->facts, facts->qualified_name), facts->signature,
                      facts->body};
}

Finding finding_start(const Review *review, const Rule *rule, uint32_t file, uint32_t function) {
    const ReviewFile *source = &review->files.items[file];
    Identity identity = function_identity(source, function);
    return (Finding){.rule = rule,
                     .rule_index = registry_index(source->rules->registry, rule),
                     .severity = (Severity)file_option(source, rule, &option_severity),
                     .file = file,
                     .function = function,
                     .clone = NO_INDEX,
                     .path = source->path,
                     .function_name = function == NO_INDEX ? NULL : function_label(source->facts, function),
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

void clone_mark(const Review *review, const Clone *clone, uint8_t **marks, uint8_t mark) {
    for (size_t i = 0; i < clone->places.count; i++) {
        ClonePlace place = clone->places.items[i];
        LineRange lines =
            facts_token_lines(review->files.items[place.file].facts, place.token, clone->tokens);
        if (marks[place.file])
            memset(marks[place.file] + lines.first, mark, lines.last - lines.first + 1);
    }
}

bool function_only_warns(const ReviewFile *file, uint32_t function, const Rule *rule) {
    return (file->is_test || file->is_translation || file->facts->functions.items[function].is_test) &&
           file_option(file, rule, &option_lenient) != 0;
}

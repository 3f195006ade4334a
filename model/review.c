#include "model/review.h"

#include <stdlib.h>

const char *const state_names[STATE_COUNT] = {"new", "worse", "old", "suppressed"};
const char *const gate_status_names[] = {"passed", "failed", "skipped"};

bool rule_covers_tests(const ReviewFile *file, RuleId rule) {
    return file_option(file, rule, OPTION_INCLUDE_TESTS) != 0 || !rule_has_option(rule, OPTION_INCLUDE_TESTS);
}

bool rule_covers(const ReviewFile *file, RuleId rule) {
    return file_option(file, rule, OPTION_ENABLED) != 0 && (!file->is_test || rule_covers_tests(file, rule));
}

uint32_t rule_code_lines(const ReviewFile *file, RuleId rule) {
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

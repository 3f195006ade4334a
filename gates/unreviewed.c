/* The findings about source that could not be read, or not all of it. */
#include "gates/judges.h"

void judge_unreviewed(Review *review, uint32_t index, RuleId rule, Arena *arena) {
    const ReviewFile *file = &review->files.items[index];
    const FileFacts *facts = &file->facts->file;
    if (!file->problem && !file_loses_code(file))
        return;
    Finding finding = finding_start(review, rule, index, NO_INDEX);
    if (file->problem) {
        finding.message = arena_printf(
            arena, "not reviewed: %s. Fix that, or add it to \"exclude\" in the rule file.", file->problem);
        finding.identity.body = facts->body;
    } else {
        finding.line = finding.end_line = facts->first_lost_line;
        finding.message = arena_printf(
            arena,
            "%u %s not reviewed, for a syntax error at line %u. Fix that, or add the file to \"exclude\" in the rule file.",
            facts->lost_lines, facts->lost_lines == 1 ? "line is" : "lines are", facts->first_error_line);
        /* So it stays old while the rest of the file is edited, and is new once the lost code is. */
        finding.identity.body = facts->lost_body;
    }
    array_push(arena, review->findings, finding);
}

void judge_syntax(Review *review, uint32_t index, RuleId rule, Arena *arena) {
    const ReviewFile *file = &review->files.items[index];
    const FileFacts *facts = &file->facts->file;
    if (!facts->parse_errors || (file_loses_code(file) && rule_covers(file, RULE_UNREVIEWED)))
        return;
    Finding finding = finding_start(review, rule, index, NO_INDEX);
    finding.line = finding.end_line = facts->first_error_line;
    finding.value = facts->parse_errors;
    finding.identity.body = facts->body;
    finding.message =
        facts->parse_errors == 1
            ? "this does not parse; the code around it was measured"
            : arena_printf(arena, "%u parse errors, from here on; the code around them was measured",
                           facts->parse_errors);
    array_push(arena, review->findings, finding);
}

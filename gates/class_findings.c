#include "gates/judges.h"

void judge_classes(Review *review, uint32_t index, RuleId rule, Arena *arena) {
    const ReviewFile *file = &review->files.items[index];
    for (size_t i = 0; i < file->facts->classes.count; i++) {
        const ClassFacts *class = &file->facts->classes.items[i];
        uint32_t value = rule == RULE_COUPLING ? file->classes[i].coupling : file->classes[i].groups;
        if (value <= file_option(file, rule, OPTION_MAX))
            continue;
        const char *name = facts_text(file->facts, class->qualified_name);
        Finding finding = finding_start(review, rule, index, NO_INDEX);
        finding.line = class->line;
        finding.start_line = class->start_line;
        finding.end_line = class->end_line;
        finding.column = class->column;
        finding.value = value;
        finding.limit = file_option(file, rule, OPTION_MAX);
        finding.message =
            rule == RULE_COUPLING
                ? arena_printf(arena, "class %s refers to %u other classes, above the limit of %.0f", name,
                               value, finding.limit)
                : arena_printf(arena,
                               "class %s has %u unrelated groups of methods, above the limit of %.0f: %s",
                               name, value, finding.limit, facts_text(file->facts, class->group_names));
        finding.identity.function = name;
        finding.identity.body = class->body;
        array_push(arena, review->findings, finding);
    }
}

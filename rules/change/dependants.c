#include "rules/change/dependants.h"

void visit_dependants(const Check *check, const Comparison *comparison, DependantVisitor *visit) {
    const Lineage *lineage = &comparison->lineage;
    for (uint32_t i = 0; i < lineage->head->files.count; i++) {
        const ReviewFile *file = &lineage->head->files.items[i];
        const ReviewFile *earlier = lineage->files[i].before == NO_INDEX
                                        ? NULL
                                        : &lineage->base->files.items[lineage->files[i].before];
        if (earlier && file->facts->imports.count && rule_covers(file, check->rule) &&
            str_is(str_of(earlier->project_path), file->project_path))
            visit(&(Check){check->review, check->rule, file, i, check->arena}, lineage->base, earlier);
    }
}

uint32_t same_import(const ReviewFile *earlier, const ReviewFile *file, uint32_t index) {
    if (earlier->content == file->content)
        return index;
    const char *target = facts_text(file->facts, file->facts->imports.items[index].target);
    for (uint32_t i = 0; i < earlier->facts->imports.count; i++)
        if (strcmp(facts_text(earlier->facts, earlier->facts->imports.items[i].target), target) == 0)
            return i;
    return NO_INDEX;
}

UseTarget earlier_target(const Review *base, const ReviewFile *earlier, const ReviewFile *file,
                         const UseFacts *use) {
    uint32_t import = same_import(earlier, file, use->import);
    return use_target_in(base, import == NO_INDEX ? NO_INDEX : earlier->links.targets[import], file, use);
}

/* The findings of unreachable-code, unused-import and unused-function. */
#include "base/hash.h"
#include "gates/judges.h"
#include "model/language_family.h"

void judge_unreachable(Review *review, uint32_t index, RuleId rule, Arena *arena) {
    const Facts *facts = review->files.items[index].facts;
    for (size_t i = 0; i < facts->dead_code.count; i++) {
        const DeadFacts *dead = &facts->dead_code.items[i];
        Finding finding = finding_start(review, rule, index, facts_function_at(facts, dead->line));
        finding.line = dead->line;
        finding.end_line = dead->end_line;
        finding.column = dead->column;
        finding.message =
            arena_printf(arena, "this code cannot be reached, because the `%s` at line %u always leaves",
                         facts_text(facts, dead->cause), dead->cause_line);
        finding.identity.signature = 0;
        finding.identity.body = dead->body;
        array_push(arena, review->findings, finding);
    }
}

void judge_unused_imports(Review *review, uint32_t index, RuleId rule, Arena *arena) {
    const ReviewFile *file = &review->files.items[index];
    for (size_t i = 0; i < file->facts->imports.count; i++) {
        const ImportFacts *import = &file->facts->imports.items[i];
        if (!(import->flags & IMPORT_UNUSED) || language_reexports(file->project_path))
            continue;
        const char *name = facts_text(file->facts, import->name);
        Finding finding = finding_start(review, rule, index, facts_function_at(file->facts, import->line));
        finding.start_line = import->statement_line;
        finding.line = finding.end_line = import->line;
        finding.column = import->column;
        finding.message =
            arena_printf(arena,
                         import->flags & IMPORT_IN_TYPE_COMMENT
                             ? "%s is imported only for a type comment. Write that as an annotation."
                             : "%s is imported and never used",
                         name);
        finding.identity.body = hash_str(str_of(name));
        finding.identity.signature = (uint32_t)finding.identity.body;
        array_push(arena, review->findings, finding);
    }
}

void judge_unused_functions(Review *review, uint32_t index, RuleId rule, Arena *arena) {
    const ReviewFile *file = &review->files.items[index];
    for (size_t i = 0; file->is_unused && i < file->facts->unnamed.count; i++) {
        if (!file->is_unused[i])
            continue;
        uint32_t function = file->facts->unnamed.items[i].function;
        Finding finding = function_finding(review, rule, index, function);
        finding.message = arena_printf(arena, "%s is private, and nothing that could reach it names it",
                                       facts_text(file->facts, file->facts->functions.items[function].name));
        array_push(arena, review->findings, finding);
    }
}

#include "model/secrets.h"
#include "rules/bugs/inspection.h"

void bugs_report(Review *review, uint32_t file, Arena *arena) {
    const ReviewFile *own = &review->files.items[file];
    const Facts *facts = own->facts;
    for (const BugFacts *bug = facts->bugs.items; bug < array_end(facts->bugs); bug++) {
        const Rule *rule = builtin_rule_find(facts_text(facts, bug->rule));
        uint32_t function = facts_function_at(facts, bug->line);
        bool is_exempt =
            function != NO_INDEX && facts->functions.items[function].is_test && !rule_covers_tests(own, rule);
        if (!rule_covers(own, rule) || is_exempt)
            continue;
        bool is_withheld = secrets_touch(own->found, (Span){bug->line, bug->end_line});
        Finding *finding = report_at(&(Check){review, rule, own, file, arena}, bug->line, bug->column,
                                     is_withheld ? WITHHELD_TEXT : facts_text(facts, bug->message));
        finding->insertion = bug->insertion ? facts_text(facts, bug->insertion) : NULL;
        finding->insertion_offset = bug->insertion_offset;
        finding->end_column = bug->end_column;
        finding->identity.body = bug->body;
        finding->identity.signature = bug->signature;
        if (bug->related_line && !is_withheld)
            finding->related =
                (Related){own->path, facts_text(facts, bug->related_message), bug->related_line};
    }
}

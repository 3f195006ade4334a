#include "report/rule_pages.h"

#include "base/buffer.h"
#include "model/added_rules.h"

extern const char *const embedded_rules_md;

static const char *take_paragraph(Str *rest, Arena *arena) {
    size_t size = str_find(*rest, "\n\n");
    Str paragraph = str_slice(*rest, 0, size);
    *rest = str_trim(str_from(*rest, size));
    return str_replace(arena, paragraph, "\n", " ").data;
}

static void add_example(Buffer *page, const char *title, StringList examples, const char *languages) {
    if (examples.count == 0)
        return;
    buffer_printf(page, "\n\n%s%s%s:\n", title, languages ? " in " : "",
                  str_replace(page->arena, str_of(languages ? languages : ""), " ", ", ").data);
    for (Str rest = str_of(examples.items[0]), line; str_split(&rest, '\n', &line);)
        buffer_printf(page, "\n    %s", str_replace(page->arena, line, "\t", "    ").data);
}

static RulePage added_page(const AddedRule *rule, const QueryRuleList *queries, Arena *arena) {
    const char *const parts[] = {rule->what, rule->why, rule->examples};
    Buffer page = {.arena = arena};
    for (size_t i = 0; i < COUNT(parts); i++)
        if (parts[i])
            buffer_printf(&page, "%s%s", page.size ? "\n\n" : "", parts[i]);
    for (size_t i = 0; i < queries->count; i++) {
        const QueryRule *query = &queries->items[i];
        if (query->is_secret || strcmp(query->id, rule->name) != 0)
            continue;
        add_example(&page, "Bad", query->bad, query->languages);
        add_example(&page, "Good", query->good, query->languages);
    }
    return (RulePage){rule->what, rule->why ? rule->why : rule->what, buffer_str(&page).data};
}

RulePage rule_page(const Settings *settings, RuleId rule, Arena *arena) {
    if (rule >= RULE_COUNT)
        return added_page(added_rule(settings, rule), &settings->queries, arena);
    const char *heading = arena_printf(arena, "\n## %s\n", builtin_rule_names[rule]);
    Str text = str_of(embedded_rules_md);
    text = str_from(text, min_size(str_find(text, heading) + strlen(heading), text.size));
    text = str_trim(str_slice(text, 0, str_find(text, "\n## ")));
    RulePage page = {.markdown = str_copy(arena, text)};
    page.what = take_paragraph(&text, arena);
    page.why = take_paragraph(&text, arena);
    return page;
}

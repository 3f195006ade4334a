/* Which entries a baseline keeps when it is written anew. */
#include "gates/baseline/baseline.h"

static bool is_of_absent_tool(const BaselineEntry *entry, const Settings *settings) {
    size_t prefix = str_find(str_of(entry->rule), "/") + 1;
    for (size_t i = 0; i < settings->registry->rules.count; i++)
        if (strncmp(settings->registry->rules.items[i]->id, entry->rule, prefix) == 0)
            return false;
    return is_tool_rule(entry->rule) && !registry_ran_tool(settings->registry, entry->rule);
}

Baseline baseline_renew(const Baseline *earlier, const Review *review, const Project *named, Arena *arena) {
    Baseline all = baseline_of(review, arena);
    const uint32_t *partners = baseline_match(earlier, &all, arena);
    for (size_t i = 0, count = all.count; i < count; i++)
        if (partners[i] != NO_INDEX && !project_selects(named, all.items[i].identity.path))
            all.items[i] = earlier->items[partners[i]];
    for (size_t i = 0; i < earlier->count; i++)
        if (earlier->items[i].is_unseen || is_of_absent_tool(&earlier->items[i], review->settings))
            array_push(arena, all, earlier->items[i]);
    return all;
}

Baseline baseline_narrow(const Baseline *earlier, Baseline later, const Project *named, Arena *arena) {
    Baseline all = {0};
    for (size_t i = 0; i < later.count; i++)
        if (project_selects(named, later.items[i].identity.path))
            array_push(arena, all, later.items[i]);
    for (size_t i = 0; i < earlier->count; i++)
        if (!project_selects(named, earlier->items[i].identity.path))
            array_push(arena, all, earlier->items[i]);
    return all;
}

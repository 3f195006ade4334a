/* Finds the assignments that apply to a file. Those of one override lie together in a list, as a run. */
#include "model/settings.h"

typedef struct AssignmentIndex {
    PatternList patterns; /* of all overrides that have paths */
    IndexList starts;     /* for each pattern, where its run starts */
    IndexList others;     /* where the other runs start */
} AssignmentIndex;

typedef struct {
    const AssignmentList *list;
    const char *path, *language;
    AssignmentVisitor *visit;
    void *context;
} Lookup;

static bool starts_run(const AssignmentList *list, size_t position) {
    return position == 0 || list->items[position].selector != list->items[position - 1].selector;
}

void assignments_index(AssignmentList *list, Arena *arena) {
    AssignmentIndex *index = arena_new(arena, AssignmentIndex, 1);
    for (uint32_t i = 0; i < list->count; i++) {
        const Selector *selector = list->items[i].selector;
        size_t count = selector ? selector->paths.patterns.count : 0;
        if (starts_run(list, i) && count == 0)
            array_push(arena, index->others, i);
        for (size_t j = 0; starts_run(list, i) && j < count; j++) {
            array_push(arena, index->patterns, selector->paths.patterns.items[j]);
            array_push(arena, index->starts, i);
        }
    }
    patterns_index(&index->patterns, arena);
    list->index = index;
}

static void visit_run(const Lookup *lookup, size_t start) {
    const AssignmentList *list = lookup->list;
    const Selector *selector = list->items[start].selector;
    if (selector && !(lookup->path && selector_matches(selector, lookup->path, lookup->language)))
        return;
    for (size_t i = start; i < list->count && list->items[i].selector == selector; i++)
        lookup->visit(lookup->context, &list->items[i]);
}

static void visit_pattern(void *context, size_t position) {
    const Lookup *lookup = context;
    visit_run(lookup, lookup->list->index->starts.items[position]);
}

void assignments_visit(const AssignmentList *list, const char *path, const char *language,
                       AssignmentVisitor *visit, void *context) {
    Lookup lookup = {list, path, language, visit, context};
    for (size_t i = 0; !list->index && i < list->count; i++)
        if (starts_run(list, i))
            visit_run(&lookup, i);
    for (size_t i = 0; list->index && i < list->index->others.count; i++)
        visit_run(&lookup, list->index->others.items[i]);
    if (list->index && path)
        patterns_visit_selecting(&list->index->patterns, path, visit_pattern, &lookup);
}

#include "analyzers/structure/imports/components.h"

typedef struct {
    uint32_t node, next_arc;
} Visit;

typedef struct {
    const Digraph *graph;
    uint32_t *order, *low; /* from 1; 0 before the first visit */
    uint32_t *components;  /* NO_INDEX while open */
    uint32_t visited;
    IndexList open;
    Array(Visit) path;
    Arena *arena;
} Search;

static void enter(Search *search, uint32_t node) {
    search->order[node] = search->low[node] = ++search->visited;
    search->components[node] = NO_INDEX;
    array_push(search->arena, search->open, node);
    array_push(search->arena, search->path, (Visit){node, search->graph->first.items[node]});
}

static void lower(Search *search, uint32_t reached) {
    uint32_t *low = &search->low[array_last(search->path).node];
    *low = (uint32_t)min_size(*low, reached);
}

static void leave(Search *search) {
    uint32_t node = search->path.items[--search->path.count].node;
    if (search->low[node] < search->order[node])
        lower(search, search->low[node]);
    else
        while (search->components[node] == NO_INDEX)
            search->components[search->open.items[--search->open.count]] = node;
}

static void step(Search *search, uint32_t without) {
    Visit *visit = &array_last(search->path);
    if (visit->next_arc == search->graph->first.items[visit->node + 1]) {
        leave(search);
        return;
    }
    uint32_t arc = visit->next_arc++, target = search->graph->targets.items[arc];
    if (arc == without)
        return;
    if (!search->order[target])
        enter(search, target);
    else if (search->components[target] == NO_INDEX)
        lower(search, search->order[target]);
}

uint32_t *digraph_components(const Digraph *graph, uint32_t without, Arena *arena) {
    size_t count = graph->first.count - 1;
    Search search = {graph, arena_new(arena, uint32_t, count), arena_new(arena, uint32_t, count),
                     arena_new(arena, uint32_t, count), .arena = arena};
    for (uint32_t node = 0; node < count; node++) {
        if (!search.order[node])
            enter(&search, node);
        while (search.path.count)
            step(&search, without);
    }
    return search.components;
}

#include "analyzers/structure/imports/cycles.h"

#include "analyzers/structure/imports/components.h"
#include "base/map.h"

/* Trying every file of a long ring, or every cut, would be quadratic. Past these the best so far stands. */
enum { STEPS_PER_ARC = 64, MOST_CUTS_TRIED = 8 };

/* The binding imports among some files, which are its nodes in their order. */
typedef struct {
    const Review *review;
    IndexList files;
    Digraph graph;
    IndexList edges, sources; /* for each arc: the review's edge, and the node that it leaves */
    uint32_t *reached_by;     /* for each node: an arc plus one, during a search */
    size_t steps;
    Arena *arena;
} Subgraph;

static Subgraph open_subgraph(const Review *review, IndexList files, Arena *arena) {
    Subgraph subgraph = {review, files, .reached_by = arena_new(arena, uint32_t, files.count),
                         .arena = arena};
    Map nodes = {.arena = arena};
    for (uint32_t i = 0; i < files.count; i++)
        *map_at(&nodes, files.items[i]) = i + 1;
    array_push(arena, subgraph.graph.first, 0);
    for (uint32_t i = 0; i < files.count; i++) {
        for (uint32_t edge = review->graph.first[files.items[i]];
             edge < review->graph.first[files.items[i] + 1]; edge++) {
            uint32_t target = map_get(&nodes, review->graph.edges.items[edge].to);
            if (!target || !review->graph.edges.items[edge].binds)
                continue;
            array_push(arena, subgraph.graph.targets, target - 1);
            array_push(arena, subgraph.edges, edge);
            array_push(arena, subgraph.sources, i);
        }
        array_push(arena, subgraph.graph.first, (uint32_t)subgraph.edges.count);
    }
    return subgraph;
}

static void reach_from(Subgraph *subgraph, uint32_t node, IndexList *queue) {
    for (uint32_t arc = subgraph->graph.first.items[node]; arc < subgraph->graph.first.items[node + 1];
         arc++, subgraph->steps++) {
        uint32_t target = subgraph->graph.targets.items[arc];
        if (subgraph->reached_by[target])
            continue;
        subgraph->reached_by[target] = arc + 1;
        array_push(subgraph->arena, *queue, target);
    }
}

/* The arcs of the shortest way from `start` to `goal`, the last first. Empty if it has more than `limit`. */
static IndexList shortest_way(Subgraph *subgraph, uint32_t start, uint32_t goal, size_t limit) {
    IndexList queue = {0}, way = {0};
    reach_from(subgraph, start, &queue);
    for (size_t length = 1, next = 0; length < limit && next < queue.count && !subgraph->reached_by[goal];
         length++)
        for (size_t end = queue.count; next < end; next++)
            reach_from(subgraph, queue.items[next], &queue);
    for (uint32_t node = goal; subgraph->reached_by[goal] && (way.count == 0 || node != start);
         node = subgraph->sources.items[array_last(way)])
        array_push(subgraph->arena, way, subgraph->reached_by[node] - 1);
    for (size_t i = 0; i < queue.count; i++)
        subgraph->reached_by[queue.items[i]] = 0;
    return way;
}

static bool is_reported(const Subgraph *subgraph, uint32_t node) {
    return subgraph->review->files.items[subgraph->files.items[node]].is_reported;
}

static IndexList shortest_cycle(Subgraph *subgraph) {
    IndexList best = {0};
    for (uint32_t node = 0; node < subgraph->files.count && best.count != 2 &&
                            subgraph->steps <= subgraph->edges.count * STEPS_PER_ARC;
         node++) {
        IndexList cycle = is_reported(subgraph, node)
                              ? shortest_way(subgraph, node, node, best.count ? best.count - 1 : SIZE_MAX)
                              : (IndexList){0};
        best = cycle.count ? cycle : best;
    }
    return best;
}

/* An index that imports from its own folder states the package's interface. */
static bool is_public_export(const Review *review, const ImportEdge *edge) {
    Str from = str_of(review->files.items[edge->from].project_path), name = str_after_last(from, '/');
    return str_in(str_before_last(name, '.'), "index __init__") &&
           strncmp(from.data, review->files.items[edge->to].project_path, from.size - name.size) == 0;
}

/* Lower is better: no public export, the fewest files left in a cycle, the fewest names, then from the most
 * used file. */
static uint64_t cost_of_cut(const Subgraph *subgraph, uint32_t arc) {
    const uint32_t *components = digraph_components(&subgraph->graph, arc, subgraph->arena);
    uint32_t *sizes = arena_new(subgraph->arena, uint32_t, subgraph->files.count);
    uint64_t tangled = 0;
    for (size_t i = 0; i < subgraph->files.count; i++)
        sizes[components[i]]++;
    for (size_t i = 0; i < subgraph->files.count; i++)
        tangled += sizes[i] > 1 ? sizes[i] : 0;
    const ImportEdge *edge = &subgraph->review->graph.edges.items[subgraph->edges.items[arc]];
    size_t users = subgraph->review->files.items[edge->from].links.fan.fan_in;
    return (uint64_t)is_public_export(subgraph->review, edge) << 63 | tangled << 32 |
           min_size(edge->names, UINT16_MAX) << 16 | (UINT16_MAX - min_size(users, UINT16_MAX));
}

static size_t best_cut(const Subgraph *subgraph, IndexList cycle) {
    size_t best = 0, tried = 0;
    uint64_t lowest = UINT64_MAX;
    for (size_t i = 0; i < cycle.count && tried < MOST_CUTS_TRIED; i++) {
        if (!is_reported(subgraph, subgraph->sources.items[cycle.items[i]]))
            continue;
        uint64_t cost = cost_of_cut(subgraph, cycle.items[i]);
        tried++;
        best = cost < lowest ? i : best;
        lowest = cost < lowest ? cost : lowest;
    }
    return best;
}

/* Turns arcs that run backwards into edges that start at position `first`. */
static IndexList edges_from(const Subgraph *subgraph, IndexList arcs, size_t first, Arena *arena) {
    IndexList edges = {0};
    for (size_t i = 0; i < arcs.count; i++)
        array_push(arena, edges, subgraph->edges.items[arcs.items[(first + arcs.count - i) % arcs.count]]);
    return edges;
}

static CycleGroupList group_files(const Review *review, const Rule *rule, Arena *arena, Arena *scratch) {
    IndexList covered = {0};
    for (uint32_t i = 0; i < review->files.count; i++)
        if (review->files.items[i].links.fan.fan_in && review->files.items[i].links.fan.fan_out &&
            rule_covers(&review->files.items[i], rule))
            array_push(scratch, covered, i);
    Subgraph all = open_subgraph(review, covered, scratch);
    const uint32_t *components = digraph_components(&all.graph, NO_INDEX, scratch);
    uint32_t *sizes = arena_new(scratch, uint32_t, covered.count);
    Map positions = {.arena = scratch};
    CycleGroupList cycle_groups = {0};
    for (size_t i = 0; i < covered.count; i++)
        sizes[components[i]]++;
    for (size_t i = 0; i < covered.count; i++) {
        if (sizes[components[i]] < 2)
            continue;
        size_t position = map_index(&positions, components[i], cycle_groups.count);
        if (position >= cycle_groups.count)
            array_push(arena, cycle_groups, (CycleGroup){0});
        IndexList *files = &cycle_groups.items[position].files;
        array_push(arena, *files, covered.items[i]);
    }
    return cycle_groups;
}

CycleGroupList cycle_groups_find(const Review *review, const Rule *rule, Arena *arena) {
    Arena scratch = {0};
    CycleGroupList cycle_groups = group_files(review, rule, arena, &scratch);
    for (size_t i = 0; i < cycle_groups.count; i++) {
        arena_reset(&scratch);
        Subgraph subgraph = open_subgraph(review, cycle_groups.items[i].files, &scratch);
        IndexList cycle = shortest_cycle(&subgraph);
        cycle = cycle.count ? cycle : shortest_way(&subgraph, 0, 0, SIZE_MAX);
        cycle_groups.items[i].cycle = edges_from(&subgraph, cycle, best_cut(&subgraph, cycle), arena);
    }
    arena_free(&scratch);
    return cycle_groups;
}

IndexList cycle_through(const Review *review, const CycleGroup *cycle_group, uint32_t edge, Arena *arena) {
    Arena scratch = {0};
    Subgraph subgraph = open_subgraph(review, cycle_group->files, &scratch);
    uint32_t arc = (uint32_t)count_at_most(subgraph.edges.items, subgraph.edges.count, edge) - 1;
    IndexList arcs =
        shortest_way(&subgraph, subgraph.graph.targets.items[arc], subgraph.sources.items[arc], SIZE_MAX);
    array_push(&scratch, arcs, arc);
    IndexList cycle = edges_from(&subgraph, arcs, arcs.count - 1, arena);
    arena_free(&scratch);
    return cycle;
}

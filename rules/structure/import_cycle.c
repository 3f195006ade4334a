#include "analyzers/structure/imports/cycles.h"
#include "base/buffer.h"
#include "base/map.h"
#include "rules/comparison.h"

enum { FILES_IN_MESSAGE = 8 };

static const char *describe_cycle(const Review *review, const CycleGroup *group, IndexList cycle,
                                  Arena *arena) {
    const ImportEdge *edges = review->graph.edges.items;
    const ReviewFile *files = review->files.items;
    Buffer text = {.arena = arena};
    buffer_printf(&text, "import cycle of %zu files: ", cycle.count);
    for (size_t i = 0; i < min_size(cycle.count, FILES_IN_MESSAGE); i++)
        buffer_printf(&text, "%s → ", files[edges[cycle.items[i]].from].path);
    buffer_printf(&text, "%s%s", cycle.count > FILES_IN_MESSAGE ? "… → " : "",
                  files[edges[cycle.items[0]].from].path);
    if (group->files.count > cycle.count)
        buffer_printf(&text, ", among %zu that all reach each other", group->files.count);
    buffer_printf(&text, ". Cut this import of %s.", files[edges[cycle.items[0]].to].path);
    return buffer_str(&text).data;
}

static Finding cycle_finding(const Review *review, const CycleGroup *group, IndexList cycle, Arena *arena) {
    Finding finding = import_finding(review, &rule_import_cycle, &review->graph.edges.items[cycle.items[0]]);
    finding.cycle_group = group;
    finding.cycle = cycle;
    finding.value = (double)group->files.count;
    finding.message = describe_cycle(review, group, cycle, arena);
    /* A cycle group is known by its first file, wherever it is reported. */
    finding.identity.path = review->files.items[group->files.items[0]].project_path;
    return finding;
}

static void check_project(const Check *check) {
    Review *review = check->review;
    for (size_t i = 0; i < review->cycle_groups.count; i++) {
        const CycleGroup *group = &review->cycle_groups.items[i];
        array_push(check->arena, review->findings, cycle_finding(review, group, group->cycle, check->arena));
    }
}

static void blame(Finding *finding, const Comparison *comparisons, size_t count, Arena *arena) {
    (void)count;
    const Review *head = comparisons->lineage.head;
    const CycleGroup *group = finding->cycle_group;
    uint32_t edge = comparisons->added_imports[group - head->cycle_groups.items];
    *finding = cycle_finding(head, group, cycle_through(head, group, edge, arena), arena);
}

/* A cycle group is new if the change drew a file into it, or made two of its files import each other.
 * One more import among files that all reached each other before is the old cycle group's fault. */
typedef struct {
    const Lineage *lineage;
    Map before, now;                 /* the binding edges within cycle groups, by their two files */
    uint32_t *old_group, *new_group; /* for each file: its finding's index, plus one */
} Cycles;

static uint64_t pair_key(uint32_t from, uint32_t to) {
    return (uint64_t)from << 32 | to;
}

static uint32_t *number_groups(const Review *review, Arena *arena) {
    uint32_t *numbers = arena_new(arena, uint32_t, review->files.count);
    for (uint32_t i = 0; i < review->findings.count; i++)
        for (size_t j = 0;
             review->findings.items[i].cycle_group && j < review->findings.items[i].cycle_group->files.count;
             j++)
            numbers[review->findings.items[i].cycle_group->files.items[j]] = i + 1;
    return numbers;
}

static Map binding_edges(const Review *review, Arena *arena) {
    Map edges = {.arena = arena};
    for (size_t i = 0; i < review->graph.edges.count; i++)
        if (review->graph.edges.items[i].binds)
            *map_at(&edges, pair_key(review->graph.edges.items[i].from, review->graph.edges.items[i].to)) = 1;
    return edges;
}

static uint32_t old_group_of(const Cycles *cycles, uint32_t file) {
    uint32_t source = lineage_source(cycles->lineage, file);
    return source == NO_INDEX ? 0 : cycles->old_group[source];
}

/* What did not parse before may have had the import all along. */
static bool is_added(const Cycles *cycles, const ImportEdge *edge) {
    uint32_t from = lineage_source(cycles->lineage, edge->from),
             to = lineage_source(cycles->lineage, edge->to);
    const ReviewFile *before = from == NO_INDEX ? NULL : &cycles->lineage->base->files.items[from];
    if (before &&
        (before->problem || before->facts->file.parse_errors >
                                cycles->lineage->head->files.items[edge->from].facts->file.parse_errors))
        return false;
    return !map_get(&cycles->before, pair_key(from, to));
}

static bool is_blamed(const Cycles *cycles, const ImportEdge *edge, bool has_grown) {
    if (!edge->binds || cycles->new_group[edge->from] != cycles->new_group[edge->to] ||
        !cycles->lineage->head->files.items[edge->from].is_reported || !is_added(cycles, edge))
        return false;
    bool is_split = lineage_source(cycles->lineage, edge->from) == lineage_source(cycles->lineage, edge->to);
    return has_grown || (!is_split && map_get(&cycles->now, pair_key(edge->to, edge->from)));
}

/* An import that the change wrote comes before one that it only made resolve. */
static uint32_t edge_to_blame(const Cycles *cycles, const CycleGroup *group) {
    const ImportGraph *graph = &cycles->lineage->head->graph;
    uint32_t first = old_group_of(cycles, group->files.items[0]), found = NO_INDEX;
    bool has_grown = first == 0;
    for (size_t i = 0; i < group->files.count; i++)
        has_grown |= old_group_of(cycles, group->files.items[i]) != first;
    for (size_t i = 0; i < group->files.count; i++) {
        uint32_t file = group->files.items[i];
        for (uint32_t edge = graph->first[file]; edge < graph->first[file + 1]; edge++)
            if (is_blamed(cycles, &graph->edges.items[edge], has_grown) &&
                (found == NO_INDEX || cycles->lineage->files[file].origins))
                found = edge;
    }
    return found;
}

static void compare(const Comparison *comparison, const Rule *rule) {
    const Review *base = comparison->lineage.base, *head = comparison->lineage.head;
    Arena *arena = comparison->arena;
    if (head->cycle_groups.count == 0)
        return;
    Cycles cycles = {&comparison->lineage, binding_edges(base, arena), binding_edges(head, arena),
                     number_groups(base, arena), number_groups(head, arena)};
    for (size_t i = 0; i < head->findings.count; i++) {
        const CycleGroup *group = head->findings.items[i].cycle_group;
        if (head->findings.items[i].rule != rule)
            continue;
        uint32_t edge = comparison->added_imports[group - head->cycle_groups.items] =
            edge_to_blame(&cycles, group);
        comparison->outcomes[i].state = edge == NO_INDEX ? STATE_OLD : STATE_NEW;
        for (size_t j = 0; j < group->files.count; j++)
            if (old_group_of(&cycles, group->files.items[j]))
                comparison->survives[old_group_of(&cycles, group->files.items[j]) - 1] = true;
    }
}

const Rule rule_import_cycle = {
    .id = "import-cycle",
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, true}},
    .cost = {10, 10, PART_ARCHITECTURE, 1},
    .what = "Files import each other, directly or through others.",
    .why = "None of them can be understood, tested or loaded without the rest, and what they define may "
           "depend on which is loaded first.",
    .bad = "--- order.py\n"
           "import customer\n"
           "--- customer.py\n"
           "import order\n",
    .good = "--- order.py\n"
            "import customer\n"
            "--- customer.py\n"
            "NAME = \"customer\"\n",
    .action = "Cut the import cycle at",
    .check_project = check_project,
    .compare = compare,
    .blame = blame,
    .needs_all_files = true,
};

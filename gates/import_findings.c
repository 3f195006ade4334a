/* The findings of import-cycle and layer-violation. */
#include "base/buffer.h"
#include "base/hash.h"
#include "base/path.h"
#include "gates/judges.h"

enum { FILES_IN_MESSAGE = 8 };

static Finding edge_finding(const Review *review, RuleId rule, const ImportEdge *edge) {
    const Facts *facts = review->files.items[edge->from].facts;
    const ImportFacts *import = &facts->imports.items[edge->import];
    Finding finding = finding_start(review, rule, edge->from, NO_INDEX);
    finding.start_line = import->statement_line;
    finding.line = finding.end_line = import->line;
    finding.column = import->column;
    return finding;
}

static const char *describe_cycle(const Review *review, const CycleGroup *cycle_group, IndexList cycle,
                                  Arena *arena) {
    const ImportEdge *edges = review->graph.edges.items;
    const ReviewFile *files = review->files.items;
    Buffer text = {.arena = arena};
    buffer_printf(&text, "import cycle of %zu files: ", cycle.count);
    for (size_t i = 0; i < min_size(cycle.count, FILES_IN_MESSAGE); i++)
        buffer_printf(&text, "%s → ", files[edges[cycle.items[i]].from].path);
    buffer_printf(&text, "%s%s", cycle.count > FILES_IN_MESSAGE ? "… → " : "",
                  files[edges[cycle.items[0]].from].path);
    if (cycle_group->files.count > cycle.count)
        buffer_printf(&text, ", among %zu that all reach each other", cycle_group->files.count);
    buffer_printf(&text, ". Cut this import of %s.", files[edges[cycle.items[0]].to].path);
    return buffer_str(&text).data;
}

Finding cycle_finding(const Review *review, const CycleGroup *cycle_group, IndexList cycle, Arena *arena) {
    Finding finding = edge_finding(review, RULE_CYCLE, &review->graph.edges.items[cycle.items[0]]);
    finding.cycle_group = cycle_group;
    finding.cycle = cycle;
    finding.value = (double)cycle_group->files.count;
    finding.message = describe_cycle(review, cycle_group, cycle, arena);
    /* A cycle group is known by its first file, wherever it is reported. */
    finding.identity.path = review->files.items[cycle_group->files.items[0]].project_path;
    return finding;
}

static Finding layer_finding(const Review *review, const ImportEdge *edge, const Layer *user,
                             const Layer *used, Arena *arena) {
    const char *target = review->files.items[edge->to].path;
    Finding finding = edge_finding(review, RULE_LAYER, edge);
    finding.message =
        arena_printf(arena, "layer %s may not use layer %s, but imports %s", user->name, used->name, target);
    finding.identity.signature =
        (uint32_t)hash_mix(hash_str(str_of(user->name)), hash_str(str_of(used->name)));
    finding.identity.body = hash_mix(finding.identity.signature, hash_str(str_of(path_name(target))));
    return finding;
}

void judge_layers(Review *review, Arena *arena) {
    const Layer **layers = arena_new(arena, const Layer *, review->files.count);
    const ImportEdge *latest = NULL;
    for (size_t i = 0; i < review->files.count; i++)
        layers[i] = settings_layer_of(review->settings, review->files.items[i].project_path,
                                      review->files.items[i].language);
    for (size_t i = 0; i < review->graph.edges.count; i++) {
        const ImportEdge *edge = &review->graph.edges.items[i];
        /* An import of a package leads to several files. */
        bool is_repeat = latest && latest->from == edge->from && latest->import == edge->import;
        if (is_repeat || layer_may_use(layers[edge->from], layers[edge->to]) ||
            !rule_covers(&review->files.items[edge->from], RULE_LAYER))
            continue;
        latest = edge;
        array_push(arena, review->findings,
                   layer_finding(review, edge, layers[edge->from], layers[edge->to], arena));
    }
}

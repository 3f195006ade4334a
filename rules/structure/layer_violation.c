#include "base/path.h"
#include "rules/rules.h"

static Finding layer_finding(const Review *review, const ImportEdge *edge, Stratum user, Stratum used,
                             Arena *arena) {
    const char *target = review->files.items[edge->to].path;
    Finding finding = import_finding(review, &rule_layer_violation, edge);
    finding.message = user.layer == used.layer
                          ? arena_printf(arena, "the parts of layer %s are independent, but %.*s imports %s",
                                         user.layer->name, STR_ARG(user.folder), target)
                          : arena_printf(arena, "layer %s may not use layer %s, but imports %s",
                                         user.layer->name, used.layer->name, target);
    finding.identity.signature =
        (uint32_t)hash_mix(hash_str(str_of(user.layer->name)), hash_str(str_of(used.layer->name)));
    finding.identity.body = hash_mix(finding.identity.signature, hash_str(str_of(path_name(target))));
    return finding;
}

/* One statement may bring several names. */
static void check_packages(const Check *check, uint32_t index, const Layer *layer) {
    const ReviewFile *file = &check->review->files.items[index];
    uint32_t reported = 0;
    for (uint32_t i = 0; layer && layer->forbids.count && i < file->facts->imports.count; i++) {
        const ImportFacts *import = &file->facts->imports.items[i];
        const char *target = facts_text(file->facts, import->target), *package = layer_forbids(layer, target);
        if (!package || file->links.targets[i] != NO_INDEX || import->statement_line == reported ||
            !rule_covers(file, check->rule))
            continue;
        reported = import->statement_line;
        Finding finding = import_finding(check->review, check->rule, &(ImportEdge){index, .import = i});
        finding.message = arena_printf(check->arena, "layer %s may not use the package %s, but imports %s",
                                       layer->name, package, target);
        finding.identity.signature = (uint32_t)hash_str(str_of(package));
        finding.identity.body = hash_str(str_of(target));
        array_push(check->arena, check->review->findings, finding);
    }
}

static void check_project(const Check *check) {
    Review *review = check->review;
    Arena *arena = check->arena;
    Stratum *layers = arena_new(arena, Stratum, review->files.count);
    const ImportEdge *latest = NULL;
    for (uint32_t i = 0; review->settings->layers.count && i < review->files.count; i++) {
        layers[i] = settings_layer_of(review->settings, review->files.items[i].project_path,
                                      review->files.items[i].language);
        check_packages(check, i, layers[i].layer);
    }
    for (size_t i = 0; i < review->graph.edges.count; i++) {
        const ImportEdge *edge = &review->graph.edges.items[i];
        /* An import of a package leads to several files. */
        bool is_repeat = latest && latest->from == edge->from && latest->import == edge->import;
        if (is_repeat || layer_may_use(layers[edge->from], layers[edge->to]) ||
            !rule_covers(&review->files.items[edge->from], &rule_layer_violation))
            continue;
        latest = edge;
        array_push(arena, review->findings,
                   layer_finding(review, edge, layers[edge->from], layers[edge->to], arena));
    }
}

const Rule rule_layer_violation = {
    .id = "layer-violation",
    .severity = SEVERITY_ERROR,
    .options = {{&option_include_tests, false}},
    .cost = {30, 0, PART_ARCHITECTURE, 1, 200},
    .what = "A file imports from a layer, or an outside package, that its own may not use.",
    .why = "The order of layers is a design decision that erodes one convenient import at a time. The rule "
           "needs `layers` in the rule file.",
    .bad =
        "--- assay.json\n"
        "{\"layers\": [{\"name\": \"core\", \"paths\": [\"core/\"]}, {\"name\": \"web\", \"paths\": [\"web/\"]}]}\n"
        "--- web/session.py\n"
        "CURRENCY = \"EUR\"\n"
        "--- core/price.py\n"
        "from web import session\n",
    .good =
        "--- assay.json\n"
        "{\"layers\": [{\"name\": \"core\", \"paths\": [\"core/\"]}, {\"name\": \"web\", \"paths\": [\"web/\"]}]}\n"
        "--- core/price.py\n"
        "def price(item, currency): ...\n",
    .action = "Remove the forbidden import in",
    .check_project = check_project,
    .hidden_by = HIDDEN_BY_UNREAD_FILE,
    .is_about_imports = true,
    .is_essential = true,
    .needs_all_files = true,
};

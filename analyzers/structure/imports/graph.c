#include "analyzers/languages/languages.h"
#include "analyzers/structure/imports/resolver.h"

static Resolution (*const schemes[SCHEME_COUNT])(Resolver *, Importer) = {
    [SCHEME_PATH] = resolve_path, [SCHEME_PYTHON] = resolve_python, [SCHEME_NODE] = resolve_node,
    [SCHEME_GO] = resolve_go,     [SCHEME_RUST] = resolve_rust,     [SCHEME_PACKAGE] = resolve_package,
    [SCHEME_DART] = resolve_dart, [SCHEME_SWIFT] = resolve_swift,
};

typedef struct {
    Review *review;
    Resolver resolver;
    uint32_t *latest_edge; /* for each file: the last edge that leads to it, plus one */
    Arena *arena;
} Builder;

bool import_manifest_name(const char *name) {
    return str_in(str_of(name), "go.mod Cargo.toml package.json pubspec.yaml");
}

static void add_edge(Builder *builder, ImportEdge edge) {
    ImportGraph *graph = &builder->review->graph;
    uint32_t *latest = &builder->latest_edge[edge.to];
    if (edge.from == edge.to)
        return;
    if (*latest > graph->first[edge.from]) {
        ImportEdge *known = &graph->edges.items[*latest - 1];
        edge.names += known->names;
        *known = edge.binds && !known->binds ? edge : *known;
        known->names = edge.names;
        return;
    }
    array_push(builder->arena, graph->edges, edge);
    *latest = (uint32_t)graph->edges.count;
    builder->review->files.items[edge.from].links.fan.fan_out++;
    builder->review->files.items[edge.to].links.fan.fan_in++;
}

/* A statement that brings several names counts once, and as resolved if any of them is. */
static void count_statement(FileLinks *links, Resolution resolution) {
    links->resolved += resolution == IMPORT_RESOLVED;
    links->external += resolution == IMPORT_EXTERNAL;
    links->unresolved += resolution == IMPORT_UNRESOLVED;
}

static Resolution resolve(Resolver *resolver, Importer importer, ImportScheme scheme) {
    const KnownIncludes *known = resolver->review->known_includes;
    const char *path = resolver->review->files.items[importer.file].project_path;
    uint32_t position = known ? map_get(&known->positions, known_include_key(path, importer.target.data)) : 0;
    if (!position)
        return schemes[scheme](resolver, importer);
    StringList targets = known->targets.items[position - 1];
    for (size_t i = 0; i < targets.count; i++)
        resolver_take(resolver, resolver_find(resolver, str_of(""), str_of(targets.items[i]), ""),
                      IMPORT_EXTERNAL);
    /* In a base, the header may have had another place. */
    if (targets.count && !resolver->targets.count)
        return schemes[scheme](resolver, importer);
    return targets.count ? IMPORT_RESOLVED : IMPORT_EXTERNAL;
}

static bool is_implied(Resolver *resolver, Str folder, const Facts *facts, const ImportFacts *import) {
    return (import->flags & IMPORT_UNUSED) && (import->flags & IMPORT_BESIDE_JSX) &&
           node_calls_for_jsx(resolver, folder, str_of(facts_text(facts, import->name)));
}

static void link_file(Builder *builder, uint32_t index) {
    ReviewFile *file = &builder->review->files.items[index];
    Resolver *resolver = &builder->resolver;
    Resolution best = IMPORT_UNRESOLVED;
    Str folder = str_before_last(str_of(file->project_path), '/');
    bool is_stub = language_is_stub(file->language, file->project_path);
    uint32_t *targets = arena_new(builder->arena, uint32_t, file->facts->imports.count);
    file->links.targets = targets;
    for (uint32_t i = 0; i < file->facts->imports.count; i++) {
        const ImportFacts *import = &file->facts->imports.items[i];
        Importer importer = {index, folder, str_of(facts_text(file->facts, import->target)), import->flags};
        resolver->targets.count = 0;
        resolver->is_loose = (import->flags & (IMPORT_TYPE_ONLY | IMPORT_DEFERRED)) || is_stub;
        Resolution resolution = resolve(resolver, importer, import->scheme);
        for (size_t j = 0; j < resolver->targets.count; j++)
            add_edge(builder, (ImportEdge){index, resolver->targets.items[j], i, 1, !resolver->is_loose});
        targets[i] = resolver->targets.count == 1 ? resolver->targets.items[0] : NO_INDEX;
        if (is_implied(resolver, folder, file->facts, import))
            array_push(builder->arena, file->links.implied, i);
        best = resolution < best ? resolution : best;
        if (import->flags & IMPORT_ENDS_STATEMENT) {
            count_statement(&file->links, best);
            best = IMPORT_UNRESOLVED;
        }
    }
}

static void take_links_over(Builder *builder, const Review *earlier, uint32_t index) {
    FileLinks *links = &builder->review->files.items[index].links;
    Fan fan = links->fan;
    *links = earlier->files.items[index].links;
    links->fan = fan;
    for (uint32_t i = earlier->graph.first[index]; i < earlier->graph.first[index + 1]; i++)
        add_edge(builder, earlier->graph.edges.items[i]);
}

/* Where an unchanged file's imports lead depends on the paths, the manifests and the members of packages. */
static bool keeps_targets(const Review *review, const Earlier *earlier) {
    bool keeps = earlier->has_same_paths && review->known_includes == earlier->review->known_includes;
    for (size_t i = 0; keeps && i < review->files.count; i++)
        keeps =
            earlier->sources[i] != NO_INDEX || package_members_key(review->files.items[i].facts) ==
                                                   package_members_key(earlier->review->files.items[i].facts);
    return keeps;
}

void import_graph_build(Review *review, const Manifests *manifests, const Earlier *earlier, Arena *arena) {
    Arena scratch = {0};
    Builder builder = {review, .latest_edge = arena_new(&scratch, uint32_t, review->files.count),
                       .arena = arena};
    bool takes_over = manifests->are_as_before && keeps_targets(review, earlier);
    resolver_open(&builder.resolver, review, manifests, &scratch);
    review->graph.first = arena_new(arena, uint32_t, review->files.count + 1);
    for (uint32_t i = 0; i < review->files.count; i++) {
        if (takes_over && earlier->sources[i] != NO_INDEX)
            take_links_over(&builder, earlier->review, i);
        else
            link_file(&builder, i);
        review->graph.first[i + 1] = (uint32_t)review->graph.edges.count;
    }
    arena_free(&scratch);
}

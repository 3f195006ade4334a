/* An import names a folder, and leads to all of its files but the tests. */
#include "analyzers/languages/go_module.h"
#include "analyzers/structure/imports/roots.h"
#include "base/hash.h"

/* Edges to all files of a larger package would grow with importers times files, so its first stands for it.
 */
enum { MOST_LINKED_FILES = 100 };

typedef struct {
    NamedRoots modules;
    Map by_folder; /* an index plus one */
    Array(IndexList) packages;
} GoState;

static IndexList *package_of(GoState *state, const char *path, Arena *arena) {
    size_t index =
        map_index(&state->by_folder, hash_str(str_before_last(str_of(path), '/')), state->packages.count);
    if (index >= state->packages.count)
        array_push(arena, state->packages, (IndexList){0});
    return &state->packages.items[index];
}

static GoState *open_state(Resolver *resolver) {
    const Review *review = resolver->review;
    GoState *state = arena_new(resolver->arena, GoState, 1);
    *state = (GoState){roots_read(resolver, "go.mod", go_module_name), {.arena = resolver->arena}};
    for (uint32_t i = 0; i < review->files.count; i++) {
        Str path = str_of(review->files.items[i].project_path);
        if (!str_ends_caseless(path, ".go") || str_ends(path, "_test.go"))
            continue;
        IndexList *files = package_of(state, path.data, resolver->arena);
        array_push(resolver->arena, *files, i);
    }
    for (size_t i = 0; i < review->skipped.count; i++)
        package_of(state, review->skipped.items[i].project_path, resolver->arena);
    return state;
}

Resolution resolve_go(Resolver *resolver, Importer importer) {
    if (!resolver->state[SCHEME_GO])
        resolver->state[SCHEME_GO] = open_state(resolver);
    const GoState *state = resolver->state[SCHEME_GO];
    Str folder = importer.folder;
    if (!str_starts(importer.target, ".") && !roots_find(&folder, &state->modules, &importer.target))
        return IMPORT_EXTERNAL;
    uint32_t index =
        map_get(&state->by_folder, hash_str(resolver_path(resolver, folder, importer.target, "")));
    if (!index)
        return IMPORT_UNRESOLVED;
    IndexList files = state->packages.items[index - 1];
    for (size_t i = 0; i < (files.count > MOST_LINKED_FILES ? 1 : files.count); i++)
        resolver_take(resolver, files.items[i], IMPORT_EXTERNAL);
    return files.count ? IMPORT_RESOLVED : IMPORT_EXTERNAL;
}

/* JavaScript and TypeScript: relative paths, tsconfig's aliases, then the packages of the workspace. */
#include "analyzers/structure/imports/roots.h"
#include "analyzers/structure/imports/tsconfig.h"

#define TYPED ".ts .tsx .mts .cts .d.ts"
#define EXTENSIONS ".ts .tsx .js .jsx .mjs .cjs .d.ts .vue"
#define INDEXES "/index.ts /index.tsx /index.js /index.jsx /index.mjs /index.cjs /index.d.ts /index.vue"

typedef struct {
    NamedRoots packages;
    AliasCache aliases, subpaths;
} NodeState;

static Str package_name(Str text, Arena *arena) {
    const Json *root = NULL;
    Error ignored;
    const Json *name = json_parse(&root, text, "", arena, &ignored) && root->type == JSON_OBJECT
                           ? json_member(root, "name")
                           : NULL;
    return str_of(name && name->type == JSON_STRING ? name->string : "");
}

static uint32_t find_module(Resolver *resolver, Str folder, Str name) {
    bool is_folder = name.size == 0 || str_in(str_after_last(name, '/'), ". ..") || str_ends(name, "/");
    uint32_t file = is_folder ? FILE_ABSENT : resolver_find(resolver, folder, name, "");
    if (file == FILE_ABSENT)
        file = resolver_find_any(resolver, folder, name, is_folder ? INDEXES : EXTENSIONS " " INDEXES);
    /* TypeScript imports a file under the name that it will have once compiled. */
    if (file == FILE_ABSENT && str_in(str_after_last(name, '.'), "js jsx mjs cjs"))
        file = resolver_find_any(resolver, folder, str_before_last(name, '.'), TYPED);
    return file;
}

/* The alias that is `target`, else the one with the longest start before its star. */
static const Json *best_alias(Str *starred, const Json *paths, Str target) {
    const Json *best = NULL;
    for (const Json *alias = paths ? paths->first : NULL; alias; alias = alias->next) {
        size_t before = strcspn(alias->key, "*"), after = strlen(alias->key + before) - 1;
        if (str_is(target, alias->key))
            return alias;
        if (!alias->key[before] || target.size < before + after ||
            strncmp(target.data, alias->key, before) != 0 || !str_ends(target, alias->key + before + 1) ||
            (best && strcspn(best->key, "*") >= before))
            continue;
        best = alias;
        *starred = str_slice(target, before, target.size - after);
    }
    return best;
}

/* A target is a path, a list of targets, or in package.json an object of them by condition. */
static uint32_t find_by_alias(Resolver *resolver, Aliases aliases, const Json *alias, Str starred) {
    Array(Json) targets = {0};
    uint32_t file = FILE_ABSENT;
    array_push(resolver->arena, targets, *alias);
    for (size_t i = 0; i < targets.count && file == FILE_ABSENT; i++) {
        Json target = targets.items[i];
        for (const Json *item = target.first; item; item = item->next)
            if (!item->key || strcmp(item->key, "types") != 0 || !item->next)
                array_push(resolver->arena, targets, *item);
        if (target.type != JSON_STRING)
            continue;
        Str folder = aliases.base_url.data ? aliases.base_url : aliases.paths_folder;
        Str path = aliases_anchor(&aliases, &folder, str_of(target.string));
        file = find_module(resolver, folder,
                           str_replace(resolver->arena, path, "*", str_copy(resolver->arena, starred)));
    }
    return file;
}

static Resolution take_from_package(Resolver *resolver, const NodeState *state, Str target,
                                    Resolution if_absent) {
    Str folder;
    if (!roots_find(&folder, &state->packages, &target))
        return if_absent;
    /* What package.json points to is mostly a build product, so the source is sought where it usually is. */
    uint32_t file =
        find_module(resolver, str_of(arena_printf(resolver->arena, "%.*s/src", STR_ARG(folder))), target);
    return resolver_take(resolver, file == FILE_ABSENT ? find_module(resolver, folder, target) : file,
                         IMPORT_UNRESOLVED);
}

static NodeState *state_of(Resolver *resolver) {
    NodeState *state = resolver->state[SCHEME_NODE];
    if (!state) {
        state = resolver->state[SCHEME_NODE] = arena_new(resolver->arena, NodeState, 1);
        *state = (NodeState){roots_read(resolver, "package.json", package_name),
                             {.by_folder = {.arena = resolver->arena}, .packages = &state->packages},
                             {.by_folder = {.arena = resolver->arena}}};
    }
    return state;
}

bool node_calls_for_jsx(Resolver *resolver, Str folder, Str name) {
    return is_jsx_factory(resolver, &state_of(resolver)->aliases, folder, name);
}

static Str package_folder_of(const Manifests *manifests, Str folder) {
    Str best = {"", 0};
    for (size_t i = 0; i < manifests->paths.count; i++) {
        Str path = str_of(manifests->paths.items[i]), own = str_before_last(path, '/');
        if (str_ends(path, "/package.json") && own.size > best.size && own.size <= folder.size &&
            strncmp(folder.data, path.data, own.size + 1) == 0)
            best = own;
    }
    return best;
}

/* SvelteKit and Nuxt declare these in a file that the build writes. */
static uint32_t find_by_convention(Resolver *resolver, Importer importer) {
    static const char *const homes[][2] = {{"$lib", "src/lib"}, {"~", "app"}, {"~", ""}, {"@", "app"},
                                           {"@", "src"},        {"@", ""},    {"~~", ""}};
    Str name = importer.target, prefix = {"", 0};
    str_split(&name, '/', &prefix);
    uint32_t file = FILE_ABSENT;
    if (!str_in(prefix, "$lib ~ ~~ @"))
        return file;
    Str package = package_folder_of(resolver->manifests, importer.folder);
    for (size_t i = 0; i < COUNT(homes) && file == FILE_ABSENT; i++)
        if (str_is(prefix, homes[i][0]))
            file = find_module(
                resolver, str_of(arena_printf(resolver->arena, "%.*s/%s", STR_ARG(package), homes[i][1])),
                name);
    return file;
}

/* Without a star it stands for the start of a path, as in a bundler. Empty if it does not match. */
static Str expand_alias(const Alias *alias, Str target, Arena *arena) {
    size_t before = strcspn(alias->from, "*");
    const char *after = alias->from[before] ? alias->from + before + 1 : NULL;
    if (target.size < strlen(alias->from) - (after != NULL) || strncmp(target.data, alias->from, before) != 0)
        return str_of("");
    Str rest = str_from(target, before);
    if (after)
        return str_ends(rest, after)
                   ? str_replace(arena, str_of(alias->to), "*",
                                 str_copy(arena, str_slice(rest, 0, rest.size - strlen(after))))
                   : str_of("");
    bool is_whole = !rest.size || rest.data[0] == '/' || alias->from[before - 1] == '/';
    return str_of(is_whole ? arena_printf(arena, "./%s%s%.*s", alias->to, rest.size ? "/" : "", STR_ARG(rest))
                           : "");
}

/* A later one wins, as one in a subfolder does. */
static uint32_t find_by_rule_file(Resolver *resolver, Importer importer) {
    const AliasList *aliases = &resolver->review->settings->aliases;
    const ReviewFile *user = &resolver->review->files.items[importer.file];
    uint32_t file = FILE_ABSENT;
    for (size_t i = aliases->count; i-- > 0 && file == FILE_ABSENT;) {
        Str path = expand_alias(&aliases->items[i], importer.target, resolver->arena);
        if (path.size && selector_matches(aliases->items[i].selector, user->project_path, user->language))
            file = find_module(resolver, str_of(""), path);
    }
    return file;
}

/* An alias for every name says nothing of whether this one is the project's. */
static bool claims_name(const Json *alias) {
    return alias && alias->key[0] != '*';
}

static Resolution take_bare_name(Resolver *resolver, Importer importer) {
    NodeState *state = state_of(resolver);
    Aliases aliases = aliases_in(resolver, &state->aliases, importer.folder);
    Str starred = {"", 0};
    const Json *alias = best_alias(&starred, aliases.paths, importer.target);
    if (!alias && str_starts(importer.target, "#")) {
        aliases = subpath_imports_in(resolver, &state->subpaths, importer.folder);
        alias = best_alias(&starred, aliases.paths, importer.target);
    }
    uint32_t file = find_by_rule_file(resolver, importer);
    if (file == FILE_ABSENT && alias)
        file = find_by_alias(resolver, aliases, alias, starred);
    if (file == FILE_ABSENT && aliases.base_url.data)
        file = find_module(resolver, aliases.base_url, importer.target);
    if (file == FILE_ABSENT)
        file = find_by_convention(resolver, importer);
    if (file != FILE_ABSENT)
        return resolver_take(resolver, file, IMPORT_EXTERNAL);
    return take_from_package(resolver, state, importer.target,
                             claims_name(alias) ? IMPORT_UNRESOLVED : IMPORT_EXTERNAL);
}

Resolution resolve_node(Resolver *resolver, Importer importer) {
    importer.target.size = str_find(importer.target, "?");
    Resolution resolution =
        str_starts(importer.target, ".")
            ? resolver_take(resolver, find_module(resolver, importer.folder, importer.target),
                            IMPORT_UNRESOLVED)
            : take_bare_name(resolver, importer);
    if (resolver->targets.count)
        resolver->is_loose |=
            str_ends(str_of(resolver->review->files.items[resolver->targets.items[0]].project_path), ".d.ts");
    bool is_asset =
        str_in(str_after_last(importer.target, '.'),
               "json css scss sass less svg png jpg gif webp html md txt vue svelte astro node wasm");
    return resolution == IMPORT_UNRESOLVED && is_asset ? IMPORT_EXTERNAL : resolution;
}

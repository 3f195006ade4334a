#include "analyzers/structure/imports/tsconfig.h"

#include "base/hash.h"
#include "base/path.h"

enum { MOST_FILES = 16 };

static const Json *member_of(const Json *object, const char *key, JsonType type) {
    const Json *member = object && object->type == JSON_OBJECT ? json_member(object, key) : NULL;
    return member && member->type == type ? member : NULL;
}

static const char *path_from(Resolver *resolver, Str folder, const char *name, const char *suffix) {
    return str_copy(resolver->arena, resolver_path(resolver, folder, str_of(name), suffix));
}

/* A name may leave out ".json", or be that of a folder. */
static void add_file(Resolver *resolver, StringList *files, Str folder, const Json *name,
                     const char *suffix) {
    if (name && name->type == JSON_STRING && files->count < MOST_FILES)
        array_push(
            resolver->arena, *files,
            path_from(resolver, folder, name->string, str_ends(str_of(name->string), ".json") ? "" : suffix));
}

/* A name that starts with no dot may be that of a package of the workspace. */
static void add_extended(Resolver *resolver, const AliasCache *cache, StringList *files, Str folder,
                         const Json *name) {
    if (!name || name->type != JSON_STRING)
        return;
    Json inside = *name;
    Str rest = str_of(name->string);
    if (!str_starts(rest, ".") && roots_find(&folder, cache->packages, &rest))
        inside.string = rest.size ? str_copy(resolver->arena, rest) : "tsconfig.json";
    add_file(resolver, files, folder, &inside, ".json");
}

static void add_related(Resolver *resolver, const AliasCache *cache, StringList *files, Str folder,
                        const Json *root) {
    const Json *extended = member_of(root, "extends", JSON_ARRAY),
               *references = member_of(root, "references", JSON_ARRAY);
    add_extended(resolver, cache, files, folder, member_of(root, "extends", JSON_STRING));
    for (const Json *item = extended ? extended->first : NULL; item; item = item->next)
        add_extended(resolver, cache, files, folder, item);
    /* A file that only lists others beside it, as Vite's does, leaves the options to them. */
    for (const Json *item = references ? references->first : NULL; item; item = item->next) {
        const Json *path = member_of(item, "path", JSON_STRING);
        if (path && !strchr(path_normalize(resolver->arena, path->string), '/') &&
            str_ends(str_of(path->string), ".json"))
            add_file(resolver, files, folder, path, "");
    }
}

/* NULL if it is absent or does not parse. */
static const Json *read_json(Resolver *resolver, const char *path) {
    const Manifests *manifests = resolver->manifests;
    const Json *root = NULL;
    Str text;
    Error ignored;
    return manifests->read(&text, manifests->context, path, resolver->arena) &&
                   json_parse(&root, text, path, resolver->arena, &ignored)
               ? root
               : NULL;
}

Str aliases_anchor(const Aliases *aliases, Str *folder, Str text) {
    static const char variable[] = "${configDir}";
    if (!str_starts(text, variable))
        return text;
    *folder = aliases->own_folder;
    return str_from(text, min_size(strlen(variable) + 1, text.size));
}

static void take_root_name(const char **name, const Json *options, const char *key, Arena *arena) {
    const Json *value = member_of(options, key, JSON_STRING);
    if (value && !*name)
        *name = str_copy(arena, (Str){value->string, strcspn(value->string, ".")});
}

static void read_file(Aliases *aliases, Resolver *resolver, const AliasCache *cache, StringList *files,
                      const char *path) {
    const Json *root = read_json(resolver, path);
    Str folder = str_before_last(str_of(path), '/'), anchor = folder;
    const Json *options = member_of(root, "compilerOptions", JSON_OBJECT),
               *base = member_of(options, "baseUrl", JSON_STRING);
    if (!aliases->paths) {
        aliases->paths = member_of(options, "paths", JSON_OBJECT);
        aliases->paths_folder = folder;
    }
    if (base && !aliases->base_url.data) {
        Str url = aliases_anchor(aliases, &anchor, str_of(base->string));
        aliases->base_url = str_of(path_from(resolver, anchor, url.data, ""));
    }
    take_root_name(&aliases->jsx_factory, options, "jsxFactory", resolver->arena);
    take_root_name(&aliases->jsx_factory, options, "reactNamespace", resolver->arena);
    take_root_name(&aliases->jsx_fragment, options, "jsxFragmentFactory", resolver->arena);
    add_related(resolver, cache, files, folder, root);
}

static Aliases own_aliases(Resolver *resolver, AliasCache *cache, Str folder) {
    size_t index = map_index(&cache->by_folder, hash_str(folder), cache->known.count);
    if (index < cache->known.count)
        return cache->known.items[index];
    Aliases aliases = {.own_folder = folder};
    StringList files = {0};
    array_push(resolver->arena, files, path_from(resolver, folder, "tsconfig.json", ""));
    array_push(resolver->arena, files, path_from(resolver, folder, "jsconfig.json", ""));
    for (size_t i = 0; i < files.count; i++)
        read_file(&aliases, resolver, cache, &files, files.items[i]);
    array_push(resolver->arena, cache->known, aliases);
    return aliases;
}

Aliases aliases_in(Resolver *resolver, AliasCache *cache, Str folder) {
    for (;; folder = str_before_last(folder, '/')) {
        Aliases aliases = own_aliases(resolver, cache, folder);
        if (aliases.paths || aliases.base_url.data || folder.size == 0)
            return aliases;
    }
}

bool is_jsx_factory(Resolver *resolver, AliasCache *cache, Str folder, Str name) {
    for (;; folder = str_before_last(folder, '/')) {
        Aliases own = own_aliases(resolver, cache, folder);
        if ((own.jsx_factory && str_is(name, own.jsx_factory)) ||
            (own.jsx_fragment && str_is(name, own.jsx_fragment)))
            return true;
        if (folder.size == 0)
            return false;
    }
}

Aliases subpath_imports_in(Resolver *resolver, AliasCache *cache, Str folder) {
    for (;; folder = str_before_last(folder, '/')) {
        size_t index = map_index(&cache->by_folder, hash_str(folder), cache->known.count);
        if (index == cache->known.count) {
            const Json *root = read_json(resolver, path_from(resolver, folder, "package.json", ""));
            array_push(resolver->arena, cache->known,
                       (Aliases){member_of(root, "imports", JSON_OBJECT), folder});
        }
        if (cache->known.items[index].paths || folder.size == 0)
            return cache->known.items[index];
    }
}

/* A path from the importing file, or one from the lib/ of the package that a pubspec.yaml names. */
#include "analyzers/structure/imports/roots.h"

static Str package_name(Str text, Arena *arena) {
    for (Str line; str_split(&text, '\n', &line);) {
        Str value = str_starts(line, "name:")
                        ? str_trim(str_slice(line, strlen("name:"), str_find(line, "#")))
                        : str_of("");
        if (value.size)
            return str_replace(arena, str_replace(arena, value, "'", ""), "\"", "");
    }
    return str_of("");
}

Resolution resolve_dart(Resolver *resolver, Importer importer) {
    resolver->is_loose = true; /* loading a library runs nothing, and cycles are the custom */
    if (!str_contains(importer.target, ":"))
        return resolver_take(resolver, resolver_find(resolver, importer.folder, importer.target, ""),
                             IMPORT_UNRESOLVED);
    if (!resolver->state[SCHEME_DART]) {
        NamedRoots packages = roots_read(resolver, "pubspec.yaml", package_name);
        resolver->state[SCHEME_DART] = arena_copy(resolver->arena, &packages, sizeof packages);
    }
    Str folder, path = str_after_last(importer.target, ':');
    if (!str_starts(importer.target, "package:") || !roots_find(&folder, resolver->state[SCHEME_DART], &path))
        return IMPORT_EXTERNAL;
    folder = str_of(arena_printf(resolver->arena, "%.*s/lib", STR_ARG(folder)));
    return resolver_take(resolver, resolver_find(resolver, folder, path, ""), IMPORT_UNRESOLVED);
}

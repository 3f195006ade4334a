/* A module is a folder in Sources/. Its import leads to the files whose types the importing file names. */
#include "analyzers/structure/imports/resolver.h"

static Str module_of(const char *path) {
    bool is_next = false;
    for (Str rest = str_of(path), folder; str_split(&rest, '/', &folder) && rest.size;
         is_next = str_is(folder, "Sources"))
        if (is_next)
            return folder;
    return str_of("");
}

/* From a module, and from a module and a type, to a file plus one. */
static Map *list_types(Resolver *resolver) {
    Map *files = arena_copy(resolver->arena, &(Map){.arena = resolver->arena}, sizeof(Map));
    for (uint32_t i = (uint32_t)resolver->review->files.count; i-- > 0;) {
        const ReviewFile *file = &resolver->review->files.items[i];
        if (!str_ends(str_of(file->project_path), ".swift"))
            continue;
        uint64_t module = hash_str(module_of(file->project_path));
        *map_at(files, module) = i + 1;
        for (const ClassFacts *type = file->facts->classes.items; type != array_end(file->facts->classes);
             type++)
            if (type->is_declared)
                *map_at(files, hash_mix(module, (uint32_t)hash_str(str_of(
                                                    facts_text(file->facts, type->qualified_name))))) = i + 1;
    }
    return files;
}

Resolution resolve_swift(Resolver *resolver, Importer importer) {
    if (!resolver->state[SCHEME_SWIFT])
        resolver->state[SCHEME_SWIFT] = list_types(resolver);
    const Map *files = resolver->state[SCHEME_SWIFT];
    const Facts *facts = resolver->review->files.items[importer.file].facts;
    uint64_t module = hash_str(importer.target);
    resolver->is_loose = true; /* the build lets no modules import each other */
    if (!map_get(files, module))
        return IMPORT_EXTERNAL;
    for (size_t i = 0; i < facts->file.names_in_code; i++)
        resolver_take(resolver, map_get(files, hash_mix(module, facts->names.items[i])) - 1, IMPORT_EXTERNAL);
    return resolver->targets.count ? IMPORT_RESOLVED
                                   : resolver_take(resolver, map_get(files, module) - 1, IMPORT_EXTERNAL);
}

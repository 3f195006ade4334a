/* #include, require and source. The search path is not known, so it is taken to be the usual folders
 * beside and above the importing file, and then wherever the only file of that name is. */
#include "analyzers/structure/imports/resolver.h"

static uint32_t find_from_above(Resolver *resolver, Importer importer, bool needs_library_folder) {
    static const char *const folders[] = {"include", "lib", "", "src"};
    size_t count = needs_library_folder ? 2 : COUNT(folders);
    for (Str folder = importer.folder;; folder = str_before_last(folder, '/')) {
        for (size_t i = 0; i < count; i++) {
            Str root = str_of(arena_printf(resolver->arena, "%.*s/%s", STR_ARG(folder), folders[i]));
            uint32_t file = resolver_find(resolver, root, importer.target, "");
            if (is_found(file))
                return file;
        }
        if (folder.size == 0)
            return FILE_ABSENT;
    }
}

Resolution resolve_path(Resolver *resolver, Importer importer) {
    bool is_searched = importer.flags & IMPORT_SEARCHED;
    if (str_starts(importer.target, "/"))
        return IMPORT_EXTERNAL;
    uint32_t file = is_searched ? FILE_ABSENT : resolver_find(resolver, importer.folder, importer.target, "");
    uint32_t anywhere = is_found(file) ? file : resolver_find_ending(resolver, importer.target, "");
    /* <string.h> is the system's, even if some folder of the project has a string.h. */
    bool may_be_system = is_searched && !str_contains(importer.target, "/");
    if (anywhere == FILE_AMBIGUOUS || (may_be_system && anywhere != FILE_ABSENT))
        anywhere = find_from_above(resolver, importer, may_be_system);
    return resolver_take(resolver, anywhere, is_searched ? IMPORT_EXTERNAL : IMPORT_UNRESOLVED);
}

#include "analyzers/structure/imports/resolver.h"

#define MODULE_FILES "/__init__.py .py /__init__.pyi .pyi"

static bool is_package(Resolver *resolver, Str folder) {
    return resolver_find_any(resolver, folder, str_of(""), "/__init__.py /__init__.pyi") != FILE_ABSENT;
}

static uint32_t find_module(Resolver *resolver, Str root, Str module, unsigned flags) {
    uint32_t file = resolver_find_any(resolver, root, module, MODULE_FILES);
    if (file != FILE_ABSENT || !(flags & IMPORT_MAY_BE_MEMBER))
        return file;
    module = str_before_last(module, '/');
    return resolver_find_any(resolver, root, module,
                             module.size ? MODULE_FILES : "/__init__.py /__init__.pyi");
}

/* The folder above the outermost package that holds `folder`; a script's own folder. */
static Str own_root(Resolver *resolver, Str folder) {
    Str root = folder;
    for (; folder.size; folder = str_before_last(folder, '/'))
        if (is_package(resolver, folder))
            root = str_before_last(folder, '/');
    return root;
}

static uint32_t find_from_above(Resolver *resolver, Importer importer, Str module) {
    for (Str root = own_root(resolver, importer.folder);; root = str_before_last(root, '/')) {
        uint32_t file = find_module(resolver, root, module, importer.flags);
        if (file == FILE_ABSENT)
            file = find_module(resolver, str_of(arena_printf(resolver->arena, "%.*s/src", STR_ARG(root))),
                               module, importer.flags);
        if (file != FILE_ABSENT || root.size == 0)
            return file;
    }
}

/* In a repository of several projects, the package may be another one's. It may also be a portion of a
 * namespace package, whose top has no __init__.py. */
static Resolution take_from_elsewhere(Resolver *resolver, Importer importer, Str module) {
    for (size_t end = 0; end < module.size;) {
        bool is_top = end == 0;
        end += 1 + str_find(str_from(module, end + 1), "/");
        uint32_t front = resolver_find_ending(resolver, str_slice(module, 0, end), "/__init__.py");
        if (front == FILE_ABSENT && !is_top)
            front = resolver_find_ending(resolver, str_slice(module, 0, end), ".py");
        if (!is_found(front) || front == FILE_LEFT_OUT)
            continue;
        Str path = str_of(resolver->review->files.items[front].project_path);
        size_t tail = end + strlen(str_ends(path, "/__init__.py") ? "/__init__.py" : ".py");
        Str root = str_slice(path, 0, path.size - min_size(tail + 1, path.size));
        if (is_package(resolver, root))
            return IMPORT_EXTERNAL;
        return resolver_take(resolver, find_module(resolver, root, module, importer.flags),
                             IMPORT_UNRESOLVED);
    }
    return IMPORT_EXTERNAL;
}

static bool is_anywhere(Resolver *resolver, Str module) {
    static const char *const endings[] = {".py", "/__init__.py", ".pyi", "/__init__.pyi"};
    for (size_t i = 0; i < COUNT(endings); i++)
        if (resolver_find_ending(resolver, module, endings[i]) != FILE_ABSENT)
            return true;
    return false;
}

Resolution resolve_python(Resolver *resolver, Importer importer) {
    size_t dots = strspn(importer.target.data, ".");
    Str module = str_replace(resolver->arena, str_from(importer.target, dots), ".", "/");
    if (dots) {
        for (; dots > 1; dots--)
            importer.folder = str_before_last(importer.folder, '/');
        return resolver_take(resolver, find_module(resolver, importer.folder, module, importer.flags),
                             IMPORT_UNRESOLVED);
    }
    bool is_known = is_anywhere(resolver, module) || is_anywhere(resolver, str_before_last(module, '/'));
    uint32_t file = is_known ? find_from_above(resolver, importer, module) : FILE_ABSENT;
    return file == FILE_ABSENT ? take_from_elsewhere(resolver, importer, module)
                               : resolver_take(resolver, file, IMPORT_EXTERNAL);
}

#include "analyzers/structure/imports/roots.h"

#include "base/hash.h"
#include "base/path.h"

NamedRoots roots_read(Resolver *resolver, const char *manifest, RootNamer *name_of) {
    const Manifests *manifests = resolver->manifests;
    NamedRoots roots = {.by_name = {.arena = resolver->arena}};
    for (size_t i = 0; i < manifests->paths.count; i++) {
        const char *path = manifests->paths.items[i];
        Str text, folder = str_before_last(str_of(path), '/');
        if (strcmp(path_name(path), manifest) != 0 ||
            !manifests->read(&text, manifests->context, path, resolver->arena))
            continue;
        Str name = name_of(text, resolver->arena);
        size_t index = name.size ? map_index(&roots.by_name, hash_str(name), roots.folders.count) : SIZE_MAX;
        if (index == roots.folders.count)
            array_push(resolver->arena, roots.folders, folder);
        else if (name.size && folder.size < roots.folders.items[index].size) /* the deeper one is a fixture */
            roots.folders.items[index] = folder;
    }
    return roots;
}

bool roots_find(Str *folder, const NamedRoots *roots, Str *target) {
    for (Str name = *target; name.size; name = str_before_last(name, '/')) {
        uint32_t index = map_get(&roots->by_name, hash_str(name));
        if (index) {
            *folder = roots->folders.items[index - 1];
            *target = str_from(*target, min_size(name.size + 1, target->size));
            return true;
        }
    }
    return false;
}

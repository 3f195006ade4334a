#include "analyzers/structure/imports/resolver.h"

#include "base/hash.h"

/* Longer ones are rare, and indexing them all would be quadratic in the depth of a path. */
enum { LONGEST_ENDING = 8 };

/* The maps hold each result plus one, so that FILE_ABSENT is their 0. */
static void index_path(Resolver *resolver, Str path, uint32_t file) {
    *map_at(&resolver->by_path, hash_str(path)) = file + 1;
    Str folder = path;
    for (int parts = 0; folder.size && parts < LONGEST_ENDING; parts++) {
        folder = str_before_last(folder, '/');
        uint32_t *slot =
            map_at(&resolver->by_ending, hash_str(str_from(path, folder.size + (folder.size > 0))));
        *slot = (*slot ? FILE_AMBIGUOUS : file) + 1;
    }
}

void resolver_open(Resolver *resolver, const Review *review, const Manifests *manifests, Arena *arena) {
    *resolver =
        (Resolver){review, manifests, {.arena = arena}, {.arena = arena}, {.arena = arena}, .arena = arena};
    for (uint32_t i = 0; i < review->files.count; i++)
        index_path(resolver, str_of(review->files.items[i].project_path), i);
    for (size_t i = 0; i < review->skipped.count; i++)
        index_path(resolver, str_of(review->skipped.items[i].project_path), FILE_LEFT_OUT);
}

static void add_components(Buffer *path, Str rest) {
    for (Str part; str_split(&rest, '/', &part);) {
        if (str_is(part, "..") && path->size && !str_ends(buffer_str(path), "..")) {
            path->size = str_before_last(buffer_str(path), '/').size;
        } else if (part.size && !str_is(part, ".")) {
            buffer_add(path, str_of(path->size ? "/" : ""));
            buffer_add(path, part);
        }
    }
}

Str resolver_path(Resolver *resolver, Str folder, Str name, const char *suffix) {
    Buffer *path = &resolver->path;
    path->size = 0;
    add_components(path, folder);
    add_components(path, name);
    buffer_add(path, str_of(suffix + (path->size == 0 && suffix[0] == '/')));
    return buffer_str(path);
}

uint32_t resolver_find(Resolver *resolver, Str folder, Str name, const char *suffix) {
    return map_get(&resolver->by_path, hash_str(resolver_path(resolver, folder, name, suffix))) - 1;
}

uint32_t resolver_find_any(Resolver *resolver, Str folder, Str name, const char *suffixes) {
    Buffer *path = &resolver->path;
    size_t size = resolver_path(resolver, folder, name, "").size;
    uint32_t file = FILE_ABSENT;
    for (Str rest = str_of(suffixes), suffix; file == FILE_ABSENT && str_split(&rest, ' ', &suffix);) {
        path->size = size;
        buffer_add(path, str_from(suffix, size == 0 && str_starts(suffix, "/")));
        file = map_get(&resolver->by_path, hash_str(buffer_str(path))) - 1;
    }
    return file;
}

uint32_t resolver_find_ending(Resolver *resolver, Str name, const char *suffix) {
    return map_get(&resolver->by_ending, hash_str(resolver_path(resolver, str_of(""), name, suffix))) - 1;
}

Resolution resolver_take(Resolver *resolver, uint32_t file, Resolution if_absent) {
    if (!is_found(file))
        return if_absent;
    if (file == FILE_LEFT_OUT)
        return IMPORT_EXTERNAL;
    array_push(resolver->arena, resolver->targets, file);
    return IMPORT_RESOLVED;
}

#include "base/path.h"

#include "base/array.h"
#include "base/buffer.h"

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_parent(Arena *arena, const char *path) {
    size_t size = (size_t)(path_name(path) - path);
    return str_copy(arena, (Str){path, size > 1 ? size - 1 : size});
}

char *path_join(Arena *arena, const char *folder, const char *name) {
    if (name[0] == '/' || !folder[0])
        return str_copy(arena, str_of(name));
    size_t start = strlen(folder), size = strlen(name);
    char *path = memcpy(arena_take(arena, start + size + 2), folder, start + 1);
    if (size && folder[start - 1] != '/')
        path[start++] = '/';
    memcpy(path + start, name, size + 1);
    return path;
}

char *path_normalize(Arena *arena, const char *path) {
    Array(Str) parts = {0};
    Str rest = str_of(path), part;
    while (str_split(&rest, '/', &part)) {
        if (str_is(part, "..") && parts.count && !str_is(array_last(parts), ".."))
            parts.count--;
        else if (part.size && !str_is(part, "."))
            array_push(arena, parts, part);
    }
    Buffer normal = {.arena = arena};
    buffer_add(&normal, str_of(path[0] == '/' ? "/" : ""));
    for (size_t i = 0; i < parts.count; i++)
        buffer_printf(&normal, "%s%.*s", i ? "/" : "", STR_ARG(parts.items[i]));
    return str_copy(arena, buffer_str(&normal));
}

const char *path_below(const char *folder, const char *path) {
    size_t size = strlen(folder);
    if (strncmp(folder, path, size) != 0)
        return NULL;
    if (size == 0 || folder[size - 1] == '/' || path[size] == '\0')
        return path + size;
    return path[size] == '/' ? path + size + 1 : NULL;
}

char *path_relative(Arena *arena, const char *folder, const char *path) {
    const char *up = "";
    while (!path_below(folder, path)) {
        folder = path_parent(arena, folder);
        up = path_join(arena, up, "..");
    }
    return path_join(arena, up, path_below(folder, path));
}

const char *path_as_uri(Arena *arena, const char *path) {
    Buffer uri = {.arena = arena};
    for (; *path; path++)
        if (is_lower(*path) || is_upper(*path) || is_digit(*path) || is_among(*path, "/-._~"))
            buffer_add_byte(&uri, *path);
        else
            buffer_printf(&uri, "%%%02X", (unsigned char)*path);
    return buffer_str(&uri).data;
}

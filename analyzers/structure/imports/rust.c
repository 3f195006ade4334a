/* A path of modules is followed through the folders for as long as it names files. */
#include "analyzers/structure/imports/roots.h"

#define MODULE_FILES ".rs /mod.rs"
#define CRATE_FILES "/lib.rs /main.rs"

static Str crate_name(Str text, Arena *arena) {
    text = str_from(text, str_find(text, "[package]"));
    for (Str line; str_split(&text, '\n', &line);) {
        Str key = {"", 0};
        str_split(&line, '=', &key);
        line = str_trim(str_slice(line, 0, str_find(line, "#")));
        if (str_is(str_trim(key), "name") && line.size > 2)
            return str_replace(arena, str_slice(line, 1, line.size - 1), "-", "_");
    }
    return str_of("");
}

/* The folder that holds the file's child modules. */
static Str module_folder(Str path) {
    bool is_root = str_in(str_after_last(path, '/'), "mod.rs lib.rs main.rs build.rs") ||
                   str_in(str_after_last(str_before_last(path, '/'), '/'), "tests examples benches bin");
    return str_before_last(path, is_root ? '/' : '.');
}

static Str crate_folder(Resolver *resolver, Str own) {
    for (Str folder = own;; folder = str_before_last(folder, '/')) {
        if (resolver_find_any(resolver, folder, str_of(""), CRATE_FILES) != FILE_ABSENT)
            return folder;
        if (folder.size == 0)
            return own;
    }
}

/* The deepest module on `path` that has a file. */
static uint32_t descend(Resolver *resolver, Str folder, Str path) {
    for (;; path = str_before_last(path, '/')) {
        uint32_t file = resolver_find_any(resolver, folder, path,
                                          path.size ? MODULE_FILES : CRATE_FILES " " MODULE_FILES);
        if (file != FILE_ABSENT || path.size == 0)
            return file;
    }
}

static Resolution take_from_crate(Resolver *resolver, Str path) {
    if (!resolver->state[SCHEME_RUST]) {
        NamedRoots crates = roots_read(resolver, "Cargo.toml", crate_name);
        resolver->state[SCHEME_RUST] = arena_copy(resolver->arena, &crates, sizeof crates);
    }
    Str folder;
    if (!roots_find(&folder, resolver->state[SCHEME_RUST], &path))
        return IMPORT_EXTERNAL;
    folder = str_of(arena_printf(resolver->arena, "%.*s/src", STR_ARG(folder)));
    return resolver_take(resolver, descend(resolver, folder, path), IMPORT_UNRESOLVED);
}

Resolution resolve_rust(Resolver *resolver, Importer importer) {
    Str folder = module_folder(str_of(resolver->review->files.items[importer.file].project_path));
    Str path = str_replace(resolver->arena, importer.target, "::", "/"), rest = path, first = {"", 0};
    resolver->is_loose = true; /* modules may use each other freely, and Cargo lets no crates do so */
    for (; str_split(&rest, '/', &first) && str_in(first, "crate self super"); path = rest) {
        if (str_is(first, "crate"))
            folder = crate_folder(resolver, importer.folder);
        else if (str_is(first, "super"))
            folder = str_before_last(folder, '/');
    }
    bool is_anchored =
        str_in(str_slice(importer.target, 0, str_find(importer.target, ":")), "crate self super");
    if (!is_anchored && resolver_find_any(resolver, folder, first, MODULE_FILES) == FILE_ABSENT)
        return take_from_crate(resolver, path);
    return resolver_take(resolver, descend(resolver, folder, path), IMPORT_UNRESOLVED);
}

/* Finds the modules that a piece of text may name. In doubt it finds too many. */
#include "analyzers/structure/reach/search.h"
#include "base/path.h"

#define MODULE_EXTENSIONS "js jsx mjs cjs ts tsx mts cts vue svelte astro"
#define BUILD_FOLDERS "dist build lib out esm cjs es"

bool is_module(const ReviewFile *file) {
    return file->language && str_in(str_of(file->language), "javascript typescript");
}

uint32_t package_around(const ReachSearch *search, Str path) {
    for (Str folder = str_before_last(path, '/');; folder = str_before_last(folder, '/')) {
        uint32_t position = map_get(&search->by_folder, hash_str(folder));
        if (position || !folder.size)
            return position - 1;
    }
}

/* What an import may call the file. */
static Str stem_of(Str path) {
    path = str_contains(path, ".") && str_in(str_after_last(path, '.'), MODULE_EXTENSIONS)
               ? str_before_last(path, '.')
               : path;
    path = str_ends(path, ".d") ? str_before_last(path, '.') : path;
    return str_is(str_after_last(path, '/'), "index") ? str_before_last(path, '/') : path;
}

static Str last_parts(Str path, size_t count) {
    Str rest = path;
    while (count--)
        rest = str_before_last(rest, '/');
    return str_from(path, rest.size + (rest.size > 0));
}

static void add_to(ReachSearch *search, Map *map, Str key, uint32_t file) {
    size_t position = map_index(map, hash_str(key), search->endings.count);
    if (position == search->endings.count)
        array_push(search->arena, search->endings, (IndexList){0});
    array_push(search->arena, search->endings.items[position], file);
}

void paths_index(ReachSearch *search) {
    for (uint32_t i = 0; i < search->review->files.count; i++) {
        if (!is_module(&search->review->files.items[i]))
            continue;
        Str stem = stem_of(str_of(search->review->files.items[i].project_path));
        add_to(search, &search->by_path, stem, i);
        add_to(search, &search->by_ending, last_parts(stem, 1), i);
        if (str_contains(stem, "/"))
            add_to(search, &search->by_ending, last_parts(stem, 2), i);
    }
}

static Str joined(const ReachSearch *search, Str folder, Str path) {
    Str whole = str_of(path_normalize(
        search->arena, arena_printf(search->arena, "./%.*s/%.*s", STR_ARG(folder), STR_ARG(path))));
    return str_is(whole, ".") ? str_of("") : whole;
}

/* With a `package` other than NO_INDEX, only its own. */
static bool mark_listed(ReachSearch *search, const Map *map, Str key, uint32_t package) {
    uint32_t position = map_get(map, hash_str(key));
    IndexList files = position ? search->endings.items[position - 1] : (IndexList){0};
    bool is_found = false;
    for (size_t i = 0; i < files.count; i++)
        if (package == NO_INDEX || search->homes[files.items[i]] == package)
            is_found = search->is_entry[files.items[i]] = true;
    return is_found;
}

bool mark_module(ReachSearch *search, Str folder, Str path) {
    return mark_listed(search, &search->by_path, stem_of(joined(search, folder, path)), NO_INDEX);
}

bool mark_folder(ReachSearch *search, Str folder, Str pattern) {
    Str fixed =
        joined(search, folder,
               str_before_last(
                   str_slice(pattern, 0, min_size(str_find(pattern, "*"), str_find(pattern, "{"))), '/'));
    const char *start = arena_printf(search->arena, "%.*s%s", STR_ARG(fixed), fixed.size ? "/" : "");
    uint32_t *known = map_at(&search->marked_folders, hash_str(fixed));
    if (*known)
        return *known > 1;
    uint32_t package = package_around(search, str_of(arena_printf(search->arena, "%s_", start)));
    bool is_found = false;
    for (size_t i = 0; i < search->review->files.count; i++)
        if (search->homes[i] == package &&
            str_starts(str_of(search->review->files.items[i].project_path), start))
            is_found = search->is_entry[i] = true;
    *known = 1 + is_found;
    return is_found;
}

static bool mark_exactly(ReachSearch *search, const char *user, Str word) {
    uint32_t package = package_around(search, str_of(user));
    return mark_module(search, str_before_last(str_of(user), '/'), word) ||
           (package != NO_INDEX && mark_module(search, search->packages.items[package].folder, word));
}

bool mark_named(ReachSearch *search, const char *user, Str word) {
    word.size = str_find(word, "?");
    if (mark_exactly(search, user, word))
        return true;
    Str stem = stem_of(word), two = last_parts(stem, 2);
    if (str_contains(two, "/") && mark_listed(search, &search->by_ending, two, NO_INDEX))
        return true;
    /* It may name what the build makes of the file, or start with an alias. */
    Str parent = str_before_last(two, '/');
    bool is_vague = !parent.size || !is_word_byte(parent.data[0]) || str_in(parent, BUILD_FOLDERS) ||
                    str_equal(two, stem);
    return is_vague &&
           mark_listed(search, &search->by_ending, last_parts(stem, 1), package_around(search, str_of(user)));
}

static bool looks_like_module(Str word) {
    return (str_contains(word, ".") && str_in(str_after_last(word, '.'), MODULE_EXTENSIONS)) ||
           (str_contains(word, "/") && str_in(str_slice(word, 0, str_find(word, "/")), ". .. src dist"));
}

/* What a command writes is no entry point. */
static bool follows_output_option(Str before) {
    static const char *const options[] = {"--out-dir",  "--outDir",  "--outdir",
                                          "--out-file", "--outfile", "--output"};
    before.size -= before.size > 0;
    for (size_t i = 0; i < COUNT(options); i++)
        if (str_ends(before, options[i]))
            return true;
    return false;
}

/* `before` is the text that leads up to the word. */
static bool mark_word(ReachSearch *search, const char *user, Str before, Str word) {
    if (str_ends(before, "from '") || str_ends(before, "from \""))
        return mark_named(search, user, word);
    if (!looks_like_module(word) || follows_output_option(before))
        return false;
    /* A bare `./name` in a command is mostly a folder, and stands for nothing elsewhere. */
    Str name = str_from(word, 2);
    bool is_bare = str_starts(word, "./") && !str_contains(name, ".") && !str_contains(name, "/");
    return is_bare ? mark_exactly(search, user, word) : mark_named(search, user, word);
}

bool mark_named_in(ReachSearch *search, const char *user, Str text) {
    bool is_found = false;
    for (size_t start = 0, end = 0; start < text.size; start = end + 1) {
        for (end = start;
             end < text.size && (is_word_byte(text.data[end]) || is_among(text.data[end], "./-@~$+[]"));)
            end++;
        Str word = str_slice(text, start, end);
        if (word.size > 2 && !str_starts(word, "//"))
            is_found |= mark_word(search, user, str_slice(text, 0, start), word);
    }
    return is_found;
}

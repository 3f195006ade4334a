#include "runner/diagnose/locate.h"

#include "analyzers/languages/languages.h"
#include "base/buffer.h"
#include "base/encoding.h"
#include "base/path.h"
#include "base/utf8.h"

enum { SOURCE_LIMIT = 8 << 20, LINES_AROUND = 2, LONGEST_SOURCE_LINE = 200 };

SourceTree source_tree_of(const Project *project, Arena *arena) {
    const char *current = file_real_path(".", arena),
               *here = current ? path_below(project->top, current) : NULL;
    return (SourceTree){project, project->top, here ? here : ""};
}

/* NULL unless it is a file in the tree. */
static const char *real_file(const SourceTree *tree, const char *path, Arena *arena) {
    const char *real =
        tree->project ? file_real_path(path_join(arena, tree->project->top, path), arena) : NULL;
    return real && path_below(tree->project->top, real) && !file_is_folder(real) ? real : NULL;
}

static bool has_file(const SourceTree *tree, const char *path, Arena *arena) {
    const FileEdit *edit = edits_find(tree->edits, path);
    if (edit)
        return version_is_file(edit->after);
    return path[0] != '/' && !str_starts(str_of(path), "../") && real_file(tree, path, arena);
}

bool source_tree_read(Str *out, const SourceTree *tree, const char *path, Arena *arena) {
    const FileEdit *edit = edits_find(tree->edits, path);
    FileContents contents = {edit ? edit->after.bytes : str_of("")};
    if (!has_file(tree, path, arena))
        return false;
    if (!edit && file_read(&contents, path_join(arena, tree->project->top, path), SOURCE_LIMIT, arena) != 0)
        return false;
    *out = text_decode(contents.bytes, arena);
    return contents.size <= SOURCE_LIMIT;
}

static bool path_is_installed(const char *path) {
    return strstr(path, "site-packages") || strstr(path, "dist-packages") || strstr(path, "node_modules");
}

bool path_is_foreign(const char *path) {
    static const char *const starts[] = {
        "<",       "(",     "node:",  "/usr/lib", "/usr/include/", "/usr/local/go/", "/lib/",
        "/rustc/", "java/", "javax/", "jdk/",     "sun/",          "org/junit/",     "_testmain.go"};
    static const char *const parts[] = {"/lib/python",
                                        "/.cargo/",
                                        "/rustlib/",
                                        "/pkg/mod/",
                                        "/src/runtime/panic.go",
                                        "/src/testing/testing.go",
                                        "libsanitizer",
                                        "compiler-rt",
                                        "/sysdeps/",
                                        "/csu/"};
    Str text = str_of(path);
    bool is_foreign = path_is_installed(path);
    for (size_t i = 0; i < COUNT(starts); i++)
        is_foreign |= str_starts(text, starts[i]);
    for (size_t i = 0; i < COUNT(parts); i++)
        is_foreign |= str_contains(text, parts[i]);
    return is_foreign;
}

static const Snapshot *listing_of(SourceTree *tree, Arena *arena) {
    if (tree->listing)
        return tree->listing;
    Snapshot *listing = arena_new(arena, Snapshot, 1);
    Error unreadable; /* the frames then stay as the log has them */
    if (tree->project && !snapshot_of_disk(listing, tree->project, false, arena, &unreadable))
        listing->entries.count = 0;
    return tree->listing = listing;
}

/* Go names a test's file without its folder, and Java without its source root. */
static const char *only_file_ending_in(SourceTree *tree, const char *ending, Arena *arena) {
    const Snapshot *listing = listing_of(tree, arena);
    const char *found = NULL, *suffix = arena_printf(arena, "/%s", ending);
    for (size_t i = 0; i < listing->entries.count + tree->edits.count; i++) {
        const char *path = i < tree->edits.count ? tree->edits.items[i].path
                                                 : listing->entries.items[i - tree->edits.count].path;
        if (!str_ends(str_of(path), suffix) || !has_file(tree, path, arena))
            continue;
        if (found && strcmp(found, path) != 0)
            return NULL;
        found = path;
    }
    return found;
}

/* The longest end of a path from another machine, or from a build folder, that is a file here. */
static const char *longest_ending(const SourceTree *tree, const char *path, Arena *arena) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/'))
        if (has_file(tree, slash + 1, arena))
            return slash + 1;
    return NULL;
}

static const char *plain_path(const char *logged, Arena *arena) {
    Str text = str_replace(arena, str_of(logged), "\\", "/");
    if (str_starts(text, "file://"))
        text = str_replace(arena, str_from(text, strlen("file://")), "%20", " ");
    return path_normalize(arena, text.data);
}

static const char *find_elsewhere(SourceTree *tree, const char *path, Arena *arena) {
    if (path[0] == '/' || strchr(path, ':'))
        return file_exists(path) ? NULL : longest_ending(tree, path, arena);
    if (has_file(tree, path, arena))
        return path;
    if (str_starts(str_of(path), "../"))
        return longest_ending(tree, path, arena);
    return only_file_ending_in(tree, path, arena);
}

/* NULL if it is not the project's own. */
static const char *find_file(SourceTree *tree, const char *logged, Arena *arena) {
    const char *path = plain_path(logged, arena);
    const char *inside = path[0] == '/' ? path_below(tree->top, path)
                                        : path_normalize(arena, path_join(arena, tree->here, path));
    if (inside && has_file(tree, inside, arena))
        return path_is_installed(inside) ? NULL : inside;
    return path_is_foreign(path) ? NULL : find_elsewhere(tree, path, arena);
}

static const char *function_at(const Language *language, Str text, uint32_t line, Arena *arena) {
    Arena scratch = {0}, heap = {0};
    Outline outline;
    Error limit;
    const char *name = NULL;
    bool is_read = outline_build(&outline, language, text, &scratch, &heap, &limit);
    for (size_t i = 0; is_read && i < outline.functions.count; i++) {
        const OutlineFunction *function = &outline.functions.items[i];
        if (function->name.size && !str_is(function->name, ANONYMOUS) &&
            outline_line(&outline, function->span.start) <= line &&
            line <= outline_line(&outline, function->span.end - 1))
            name = str_copy(arena, function->name);
    }
    arena_free(&scratch);
    arena_free(&heap);
    return name;
}

static void quote_source(Diagnosis *diagnosis, Str text, Arena *arena) {
    uint32_t number = 0, wanted = diagnosis->place.line;
    diagnosis->source_line = wanted > LINES_AROUND ? wanted - LINES_AROUND : 1;
    for (Str line; str_split(&text, '\n', &line) && ++number <= (uint64_t)wanted + LINES_AROUND;)
        if (number >= diagnosis->source_line)
            array_push(arena, diagnosis->source, str_copy(arena, utf8_prefix(line, LONGEST_SOURCE_LINE)));
    if (number < wanted) /* the log is about another version */
        diagnosis->source.count = 0;
}

/* Only source code is quoted: a log can name any file. */
static void describe_place(Diagnosis *diagnosis, const SourceTree *tree, Arena *arena) {
    Frame *place = &diagnosis->place;
    Arena scratch = {0};
    Str text;
    const Language *language = source_tree_read(&text, tree, place->path, &scratch)
                                   ? language_detect(language_hint(place->path), text, &scratch)
                                   : NULL;
    if (language && place->line) {
        quote_source(diagnosis, text, arena);
        const char *name = function_at(language, text, place->line, arena);
        if (name && (!place->function || strstr(place->function, name)))
            place->function = name;
    }
    arena_free(&scratch);
}

static int rank_of(const Frame *frame) {
    if (frame->is_in_project)
        return frame->line ? 3 : 2;
    return !path_is_foreign(frame->path);
}

void diagnosis_locate(Diagnosis *diagnosis, SourceTree *tree, Arena *arena) {
    int best = 0;
    for (size_t i = 0; i < diagnosis->frames.count; i++) {
        Frame *frame = &diagnosis->frames.items[i];
        const char *path = find_file(tree, frame->path, arena);
        frame->is_in_project = path != NULL;
        frame->path = path ? path : frame->path;
        if (rank_of(frame) > best) {
            best = rank_of(frame);
            diagnosis->place = *frame;
        }
    }
    for (size_t i = 0; i < diagnosis->fix_its.count; i++) {
        FixIt *fix_it = &diagnosis->fix_its.items[i];
        fix_it->path = find_file(tree, fix_it->path, arena);
        if (!fix_it->path) /* the parts of a fix belong together */
            diagnosis->fix_its.count = 0;
    }
    if (diagnosis->place.is_in_project)
        describe_place(diagnosis, tree, arena);
}

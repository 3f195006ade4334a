#include "runner/verify/mixture.h"

#include "analyzers/languages/languages.h"
#include "base/buffer.h"
#include "base/encoding.h"
#include "base/json.h"
#include "base/path.h"
#include "base/suggest.h"
#include "runner/log/match.h"

static void add_span(MixedFile *file, Str part, Arena *arena) {
    Span span = {(uint32_t)(part.data - file->text.data),
                 (uint32_t)(part.data - file->text.data + part.size)};
    if (file->tests.count && array_last(file->tests).end + 1 == span.start)
        array_last(file->tests).end = span.end;
    else
        array_push(arena, file->tests, span);
}

static void find_sections(MixedFile *file, Arena *arena) {
    bool is_inside = false;
    Match found;
    for (Str rest = file->text, line; str_split(&rest, '\n', &line);) {
        if (match(&found, line, "[%s]%s"))
            is_inside = str_starts(line, "[tool.pytest") || str_starts(line, "[tool:pytest]") ||
                        str_starts(line, "[tool.coverage");
        if (is_inside)
            add_span(file, line, arena);
    }
}

static void add_keyed(MixedFile *file, Str part, const char *key, Arena *arena) {
    uint32_t start = (uint32_t)(part.data - file->text.data);
    array_push(arena, file->tests, (Span){start, start + (uint32_t)part.size});
    array_push(arena, file->keys, key);
}

static void find_scripts(MixedFile *file, Arena *arena) {
    const Json *root = NULL;
    Error unreadable;
    if (!json_parse(&root, file->text, "", arena, &unreadable) || root->type != JSON_OBJECT)
        return;
    for (const Json *member = root->first; member; member = member->next) {
        if (str_in(str_of(member->key), "jest mocha ava vitest tap nyc c8"))
            add_keyed(file, member->text, arena_printf(arena, "/%s", member->key), arena);
        bool is_scripts = strcmp(member->key, "scripts") == 0 && member->type == JSON_OBJECT;
        for (const Json *script = is_scripts ? member->first : NULL; script; script = script->next)
            if (strstr(script->key, "test"))
                add_keyed(file, script->text, script->key, arena);
    }
}

/* A rule whose target has `test` or `check` in its name. */
static bool is_test_target(Str target) {
    return (str_starts(target, "test") || str_starts(target, "check")) && !str_contains(target, ".") &&
           !str_contains(target, "/");
}

static void find_recipes(MixedFile *file, Arena *arena) {
    bool is_inside = false;
    for (Str rest = file->text, line; str_split(&rest, '\n', &line);) {
        if (is_inside && str_starts(line, "\t")) {
            array_last(file->tests).end = (uint32_t)(line.data + line.size - file->text.data);
            continue;
        }
        Str target = str_trim(str_slice(line, 0, str_find(line, ":")));
        is_inside =
            str_contains(line, ":") && !str_contains(line, "=") && !indent_of(line) && is_test_target(target);
        if (is_inside)
            add_keyed(file, line, str_copy(arena, target), arena);
    }
}

static const char *owner_of(const Outline *outline, Span docstring) {
    uint32_t before = outline_token_at(outline, docstring.start);
    uint32_t function = before ? outline->tokens.items[before - 1].function : NO_INDEX;
    const char *owner = "";
    for (size_t i = 0; function == NO_INDEX && i < outline->scopes.count; i++)
        owner = span_holds(outline->scopes.items[i].span, docstring.start)
                    ? outline->scopes.items[i].qualified_name
                    : owner;
    return function == NO_INDEX ? owner : outline->functions.items[function].qualified_name;
}

/* Rust's marked blocks, and Python's docstrings that have examples. */
static void find_in_source(MixedFile *file, const char *path, Arena *arena) {
    Arena scratch = {0}, heap = {0};
    Outline outline;
    Error limit;
    bool is_python = str_ends(str_of(path), ".py");
    bool is_read = outline_build(&outline, language_hint(path).language, file->text, &scratch, &heap, &limit);
    for (size_t i = 0; is_read && !is_python && i < outline.tests.count; i++)
        array_push(arena, file->tests, outline.tests.items[i]);
    for (size_t i = 0; is_read && is_python && i < outline.comments.count; i++) {
        Str text = outline_text(&outline, outline.comments.items[i]);
        if (str_contains(text, ">>>") && !str_starts(text, "#"))
            add_keyed(file,
                      str_slice(file->text, outline.comments.items[i].start, outline.comments.items[i].end),
                      str_copy(arena, str_of(owner_of(&outline, outline.comments.items[i]))), arena);
    }
    arena_free(&scratch);
    arena_free(&heap);
}

MixedFile mixture_of(const char *path, Version version, Arena *arena) {
    Str name = str_of(path_name(path));
    MixedFile file = {version.bytes};
    bool is_source = str_ends(name, ".rs") || (str_ends(name, ".py") && str_contains(version.bytes, ">>>"));
    if (!version_is_file(version) ||
        !(is_source || str_in(name, "pyproject.toml setup.cfg package.json Makefile GNUmakefile makefile")))
        return file;
    file.text = text_decode(version.bytes, arena);
    if (is_source)
        find_in_source(&file, path, arena);
    else
        (str_is(name, "package.json") ? find_scripts
         : str_ends(name, "akefile")  ? find_recipes
                                      : find_sections)(&file, arena);
    return file;
}

static Str span_text(const MixedFile *file, size_t index) {
    return str_slice(file->text, file->tests.items[index].start, file->tests.items[index].end);
}

bool mixtures_have_same_tests(const MixedFile *a, const MixedFile *b) {
    for (size_t i = 0; a->tests.count == b->tests.count && i < a->tests.count; i++)
        if (!str_equal(span_text(a, i), span_text(b, i)))
            return false;
    return a->tests.count == b->tests.count;
}

/* A part that the other side lacks stays as it is. */
static Str counterpart(const MixedFile *code, const MixedFile *tests, size_t index) {
    if (!code->keys.count)
        return index < tests->tests.count ? span_text(tests, index) : str_of("");
    size_t other = name_index(code->keys.items[index], tests->keys.items, tests->keys.count);
    return other < tests->keys.count ? span_text(tests, other) : span_text(code, index);
}

/* Blocks that have no keys are exchanged in order, and those left over go to the end. */
Str mixture_graft(const MixedFile *code, const MixedFile *tests, Arena *arena) {
    Buffer text = {.arena = arena};
    size_t done = 0;
    for (size_t i = 0; i < code->tests.count; done = code->tests.items[i++].end) {
        buffer_add(&text, str_slice(code->text, done, code->tests.items[i].start));
        buffer_add(&text, counterpart(code, tests, i));
    }
    buffer_add(&text, str_from(code->text, done));
    for (size_t i = code->tests.count; !tests->keys.count && i < tests->tests.count; i++)
        buffer_printf(&text, "%.*s\n", STR_ARG(span_text(tests, i)));
    return buffer_str(&text);
}

/* A block that is indented lies inside something else, and cannot stand at the end. */
bool mixtures_can_graft(const MixedFile *a, const MixedFile *b) {
    const MixedFile *longer = a->tests.count > b->tests.count ? a : b;
    for (size_t i = 0; !longer->keys.count && a->tests.count != b->tests.count && i < longer->tests.count;
         i++) {
        size_t start = longer->tests.items[i].start;
        if (start && longer->text.data[start - 1] != '\n')
            return false;
    }
    return true;
}

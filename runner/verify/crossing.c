#include "runner/verify/crossing.h"

#include "analyzers/languages/languages.h"
#include "base/buffer.h"
#include "base/encoding.h"
#include "base/path.h"
#include "runner/log/match.h"
#include "runner/results/results.h"

/* What decides which tests run and how they are judged, and has no other job. Each TestTool adds its own. */
#define TEST_SETTINGS                                                                                        \
    "tox.ini noxfile.py .coveragerc jest.config.* jest.setup.* "                                             \
    "vitest.config.* karma.conf.* playwright.config.* .mocharc* phpunit.xml* .rspec "                        \
    "*.snap __snapshots__/ *.golden test.* tests.* test-*.js test-*.mjs *-test.*"
/* These say which tests run, but the code cannot be built without its own. */
#define BUILD_FILES                                                                                          \
    "Makefile GNUmakefile meson.build CMakeLists.txt Cargo.toml pom.xml build.gradle build.gradle.kts"

/* A file that holds both code and tests. */
typedef struct {
    Str text;
    SpanList tests;
} MixedFile;

static PatternList patterns_of(const char *words, Arena *arena) {
    PatternList list = {0};
    Pattern pattern;
    for (Str rest = str_of(words), word; str_split(&rest, ' ', &word);)
        if (pattern_parse(&pattern, word))
            array_push(arena, list, pattern);
    return list;
}

static PatternList settings_patterns(Arena *arena) {
    const char *words = TEST_SETTINGS;
    for (size_t i = 0; i < test_tool_count; i++)
        if (test_tools[i]->settings_files)
            words = arena_printf(arena, "%s %s", words, test_tools[i]->settings_files);
    return patterns_of(words, arena);
}

/* As in `sh check.sh`, but not `python app.py`. */
static bool is_test_script(const char *path, StringList command) {
    const char *name = path_name(path);
    if (!strcasestr(name, "test") && !strcasestr(name, "check"))
        return false;
    for (size_t i = 0; i < command.count; i++)
        for (Str rest = str_of(command.items[i]), word; str_split(&rest, ' ', &word);)
            if (str_is(str_after_last(word, '/'), name))
                return true;
    return false;
}

static bool is_test_file(const char *path, const TestPolicy *policy, const PatternList *settings) {
    const Language *language = language_hint(path).language;
    return path_rules_select(&policy->settings->tests, path, language ? language_id(language) : NULL) ||
           patterns_select(settings, path) || is_test_script(path, policy->command);
}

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

static void find_test_script(MixedFile *file, Arena *arena) {
    Match found;
    for (Str rest = file->text, line; str_split(&rest, '\n', &line);)
        if (match(&found, line, "%_\"test\"%_:%_\"%s\"") || match(&found, line, "%_\"test\"%_:%_\"%s\","))
            add_span(file, found.part[0], arena);
}

static void find_marked_tests(MixedFile *file, const Language *language, Arena *arena) {
    Arena scratch = {0}, heap = {0};
    Outline outline;
    Error limit;
    bool is_read = outline_build(&outline, language, file->text, &scratch, &heap, &limit);
    for (size_t i = 0; is_read && i < outline.tests.count; i++)
        array_push(arena, file->tests, outline.tests.items[i]);
    arena_free(&scratch);
    arena_free(&heap);
}

static MixedFile mixture_of(const char *path, Version version, Arena *arena) {
    Str name = str_of(path_name(path));
    MixedFile file = {version.bytes};
    if (!version_is_file(version) ||
        !(str_in(name, "pyproject.toml setup.cfg package.json") || str_ends(name, ".rs")))
        return file;
    file.text = text_decode(version.bytes, arena);
    if (str_ends(name, ".rs"))
        find_marked_tests(&file, language_hint(path).language, arena);
    else
        (str_is(name, "package.json") ? find_test_script : find_sections)(&file, arena);
    return file;
}

static Str span_text(const MixedFile *file, size_t index) {
    return str_slice(file->text, file->tests.items[index].start, file->tests.items[index].end);
}

static bool has_same_tests(const MixedFile *a, const MixedFile *b) {
    for (size_t i = 0; a->tests.count == b->tests.count && i < a->tests.count; i++)
        if (!str_equal(span_text(a, i), span_text(b, i)))
            return false;
    return a->tests.count == b->tests.count;
}

/* Blocks of tests are exchanged in order. Those left over go to the end. */
static Str graft(const MixedFile *code, const MixedFile *tests, Arena *arena) {
    Buffer text = {.arena = arena};
    size_t done = 0;
    for (size_t i = 0; i < code->tests.count; done = code->tests.items[i++].end) {
        buffer_add(&text, str_slice(code->text, done, code->tests.items[i].start));
        if (i < tests->tests.count)
            buffer_add(&text, span_text(tests, i));
    }
    buffer_add(&text, str_from(code->text, done));
    for (size_t i = code->tests.count; i < tests->tests.count; i++)
        buffer_printf(&text, "%.*s\n", STR_ARG(span_text(tests, i)));
    return buffer_str(&text);
}

/* A block that is indented lies inside something else, and cannot stand at the end. */
static bool can_graft(const MixedFile *a, const MixedFile *b) {
    const MixedFile *longer = a->tests.count > b->tests.count ? a : b;
    for (size_t i = 0; a->tests.count != b->tests.count && i < longer->tests.count; i++) {
        size_t start = longer->tests.items[i].start;
        if (start && longer->text.data[start - 1] != '\n')
            return false;
    }
    return true;
}

static void note(Crossings *all, const char *path, const char *what, Arena *arena) {
    array_push(arena, all->notes, arena_printf(arena, "%s %s", path, what));
}

/* Sets the two mixed crossings of a file that is not all test. False if it has no tests to cross. */
static bool cross_mixture(Version *versions, const FileEdit *edit, Crossings *all, Arena *arena) {
    MixedFile old = mixture_of(edit->path, edit->before, arena),
              new = mixture_of(edit->path, edit->after, arena);
    if (str_in(str_of(path_name(edit->path)), BUILD_FILES))
        note(
            all, edit->path,
            "could not be crossed, since the code needs it. What it changes about the tests shows only in their names.",
            arena);
    if (has_same_tests(&old, &new))
        return false;
    if (!edit->before.mode || !edit->after.mode || !can_graft(&old, &new)) {
        note(all, edit->path,
             "holds both code and tests, which could not be crossed. They are compared by name.", arena);
        return false;
    }
    if (str_ends(str_of(edit->path), ".rs"))
        note(
            all, edit->path,
            "holds both code and tests. Its blocks of tests were crossed; any examples in its documentation could not be crossed, and are compared by name.",
            arena);
    Str with_new = graft(&old, &new, arena), with_old = graft(&new, &old, arena);
    /* Where only tests changed, the very same bytes let a run be skipped. */
    bool is_all_test = str_equal(with_new, new.text) || str_equal(with_old, old.text);
    versions[OLD_CODE_NEW_TESTS].bytes = is_all_test ? edit->after.bytes : with_new;
    versions[NEW_CODE_OLD_TESTS].bytes = is_all_test ? edit->before.bytes : with_old;
    return true;
}

Crossings crossings_of(EditList edits, const TestPolicy *policy, Arena *arena) {
    Crossings all = {0};
    PatternList settings = settings_patterns(arena);
    for (const FileEdit *edit = edits.items; edit < edits.items + edits.count; edit++) {
        Version versions[CROSSING_COUNT] = {edit->before, edit->before, edit->after, edit->after};
        bool is_test = is_test_file(edit->path, policy, &settings);
        if (is_test) {
            versions[OLD_CODE_NEW_TESTS] = edit->after;
            versions[NEW_CODE_OLD_TESTS] = edit->before;
        }
        if ((is_test || cross_mixture(versions, edit, &all, arena)) &&
            (policy->allows_all || patterns_select(&policy->allowed, edit->path))) {
            versions[NEW_CODE_OLD_TESTS] = edit->after;
            all.has_allowed_files = true;
        }
        for (Crossing crossing = 0; crossing < CROSSING_COUNT; crossing++)
            array_push(arena, all.files[crossing], (FileEdit){edit->path, edit->before, versions[crossing]});
    }
    return all;
}

bool crossings_are_same(const Crossings *crossings, Crossing a, Crossing b) {
    for (size_t i = 0; i < crossings->files[a].count; i++)
        if (!version_equal(crossings->files[a].items[i].after, crossings->files[b].items[i].after))
            return false;
    return true;
}

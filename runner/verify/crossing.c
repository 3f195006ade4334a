#include "runner/verify/crossing.h"

#include "analyzers/languages/languages.h"
#include "base/path.h"
#include "runner/results/results.h"
#include "runner/verify/mixture.h"

/* What decides which tests run and how they are judged, and has no other job. Each TestTool adds its own. */
#define TEST_SETTINGS                                                                                               \
    "tox.ini noxfile.py .coveragerc karma.conf.* playwright.config.* test.* tests.* test-*.js test-*.mjs *-test.* " \
    "test*.sh run-tests* run_tests* runtests* "
/* What tests read, and compare their results with. */
#define TEST_DATA                                                                                            \
    "fixtures/ __fixtures__/ testdata/ test-data/ test_data/ golden/ snapshots/ expected/ cassettes/ *.golden *.expected *.expected.* *.approved.* *.ambr"
/* These say which tests run, but the code cannot be built without its own. */
#define BUILD_FILES                                                                                          \
    "Makefile GNUmakefile meson.build CMakeLists.txt Cargo.toml pom.xml build.gradle build.gradle.kts"

static PatternList patterns_of(const char *words, Arena *arena) {
    PatternList list = {0};
    Pattern pattern;
    for (Str rest = str_of(words), word; str_split(&rest, ' ', &word);)
        if (pattern_parse(&pattern, word))
            array_push(arena, list, pattern);
    return list;
}

static PatternList settings_patterns(Arena *arena) {
    const char *words = TEST_SETTINGS TEST_DATA;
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
    if (mixtures_have_same_tests(&old, &new))
        return false;
    if (!edit->before.mode || !edit->after.mode || !mixtures_can_graft(&old, &new)) {
        note(all, edit->path,
             "holds both code and tests, which could not be crossed. They are compared by name.", arena);
        return false;
    }
    if (str_ends(str_of(edit->path), ".rs"))
        note(
            all, edit->path,
            "holds both code and tests. Its blocks of tests were crossed; any examples in its documentation could not be crossed, and are compared by name.",
            arena);
    Str with_new = mixture_graft(&old, &new, arena), with_old = mixture_graft(&new, &old, arena);
    /* Where only tests changed, the very same bytes let a run be skipped. */
    bool is_all_test = str_equal(with_new, new.text) || str_equal(with_old, old.text);
    versions[OLD_CODE_NEW_TESTS].bytes = is_all_test ? edit->after.bytes : with_new;
    versions[NEW_CODE_OLD_TESTS].bytes = is_all_test ? edit->before.bytes : with_old;
    return true;
}

/* It is new to the old snapshot, and is there whichever tests the change would rather have. */
static void add_hidden(Crossings *all, const FileEdit *hidden, Arena *arena) {
    for (Crossing crossing = 0; crossing < CROSSING_COUNT; crossing++) {
        FileEdit *edit = edits_find(all->files[crossing], hidden->path);
        if (!edit) {
            array_push(arena, all->files[crossing], (FileEdit){hidden->path, hidden->before, hidden->before});
            edit = &array_last(all->files[crossing]);
        }
        edit->after = crossing == OLD_CODE_OLD_TESTS ? edit->after : hidden->after;
    }
}

Crossings crossings_of(EditList edits, const TestPolicy *policy, Arena *arena) {
    Crossings all = {0};
    PatternList settings = settings_patterns(arena);
    for (const FileEdit *edit = edits.items; edit < edits.items + edits.count; edit++) {
        Version versions[CROSSING_COUNT] = {edit->before, edit->before, edit->after, edit->after};
        bool is_test = is_test_file(edit->path, policy, &settings);
        array_push(arena, all.is_test, is_test);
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
    for (size_t i = 0; i < policy->hidden.count; i++)
        add_hidden(&all, &policy->hidden.items[i], arena);
    return all;
}

bool crossings_are_same(const Crossings *crossings, Crossing a, Crossing b) {
    for (size_t i = 0; i < crossings->files[a].count; i++)
        if (!version_equal(crossings->files[a].items[i].after, crossings->files[b].items[i].after))
            return false;
    return true;
}

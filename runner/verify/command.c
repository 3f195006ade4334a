#include "runner/verify/command.h"

#include <stdio.h>
#include <stdlib.h>

#include "analyzers/languages/languages.h"
#include "base/buffer.h"
#include "base/encoding.h"
#include "base/json.h"
#include "base/json_writer.h"
#include "base/path.h"
#include "base/pattern.h"
#include "runner/diagnose/locate.h"
#include "runner/patch/text_form.h"

enum { MANIFEST_LIMIT = 1 << 20 };

/* The first that fits wins, among those for a language that the change touches. Words are split at commas. */
static const struct {
    const char *languages, *file, *text, *command;
} signs[] = {
    {"javascript typescript", "package.json", "\"test\":", "npm,test"},
    {"go", "go.mod", "", "go,test,./..."},
    {"go", "**/*_test.go", "", "env,GO111MODULE=off,go,test,./..."},
    {"rust", "Cargo.toml", "[workspace]", "cargo,test,--workspace"},
    {"rust", "Cargo.toml", "", "cargo,test"},
    {"java kotlin", "pom.xml", "", "mvn,--batch-mode,--offline,test"},
    {"java kotlin", "gradlew", "", "./gradlew,--offline,test"},
    {"java kotlin", "build.gradle*", "", "gradle,--offline,test"},
    {"csharp", "*.sln", "", "dotnet,test"},
    {"csharp", "*.csproj", "", "dotnet,test"},
    {"ruby", "Gemfile.lock", " rspec", "bundle,exec,rspec"},
    {"ruby", "spec/**/*_spec.rb", "", "rspec"},
    {"php", "composer.lock", "phpunit/phpunit", "vendor/bin/phpunit"},
    {"php", "phpunit.*", "", "phpunit"},
    {"python", "**/test_*.py", "", "pytest"},
    {"python", "**/*_test.py", "", "pytest"},
    {"python", "pyproject.toml", "[tool.pytest", "pytest"},
    {"c cpp bash", "Makefile", "\ncheck:", "make,check"},
    {"c cpp bash", "Makefile", "\ntest:", "make,test"},
    {"c cpp", "meson.build", "", "sh,-c,meson setup build-verify && meson test -C build-verify"},
    {"c cpp", "CMakeLists.txt", "",
     "sh,-c,cmake -B build-verify && cmake --build build-verify -j && ctest --test-dir build-verify"},
};

/* A line break at the start of `text` stands for the start of any line. */
static bool holds(Str contents, const char *text) {
    return str_contains(contents, text) || (text[0] == '\n' && str_starts(contents, text + 1));
}

/* The path, from `here`, of the first file that fits; or NULL. */
static const char *find_sign(const Snapshot *snapshot, const char *here, const char *glob, const char *text,
                             Arena *arena) {
    Pattern pattern = {str_of(glob), .anchored = true};
    for (const SnapshotEntry *entry = snapshot->entries.items;
         entry < snapshot->entries.items + snapshot->entries.count; entry++) {
        const char *path = path_below(here, entry->path);
        FileContents contents = {{"", 0}};
        Error unread;
        if (!path || !patterns_select(&(PatternList){&pattern, 1}, path))
            continue;
        if (!*text || (snapshot_read(&contents, snapshot, entry, MANIFEST_LIMIT, arena, &unread) &&
                       holds(text_decode(contents.bytes, arena), text) &&
                       !str_contains(contents.bytes, "no test specified")))
            return path;
    }
    return NULL;
}

static bool touches(EditList edits, const char *languages) {
    for (size_t i = 0; i < edits.count; i++) {
        const Language *language = language_hint(edits.items[i].path).language;
        if (language && str_in(str_of(language_id(language)), languages))
            return true;
    }
    return false;
}

/* The project's own environment and its own source go before any other. */
static const char *python_command(const Snapshot *base, const char *here, Arena *arena) {
    bool has_own =
        file_exists(path_join(arena, path_join(arena, base->project->top, here), ".venv/bin/python"));
    bool has_src =
        find_sign(base, here, "src/*/*.py", "", arena) || find_sign(base, here, "src/*.py", "", arena);
    const char *given = getenv("PYTHONPATH");
    return arena_printf(arena, "env,PYTHONPATH=%s%s%s,%s", has_src ? "src:." : ".", given ? ":" : "",
                        given ? given : "", has_own ? ".venv/bin/python,-m,pytest" : "pytest");
}

static TestCommand guess(const Delta *delta, bool must_touch, Arena *arena) {
    const Snapshot *base = delta->change.bases.items;
    const char *here = source_tree_of(delta->disk.project, arena).here;
    TestCommand found = {0};
    for (size_t i = 0; !found.sign && i < COUNT(signs); i++) {
        found.sign = !must_touch || touches(delta->edits, signs[i].languages)
                         ? find_sign(base, here, signs[i].file, signs[i].text, arena)
                         : NULL;
        Str rest = str_of(!found.sign                          ? ""
                          : strcmp(signs[i].command, "pytest") ? signs[i].command
                                                               : python_command(base, here, arena));
        for (Str word; str_split(&rest, ',', &word);)
            array_push(arena, found.words, str_copy(arena, word));
    }
    return found;
}

TestCommand test_command_guess(const Delta *delta, Arena *arena) {
    TestCommand found = guess(delta, true, arena);
    return found.sign ? found : guess(delta, false, arena);
}

static const char *as_json(StringList words, Arena *arena) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    for (size_t i = 0; i < words.count; i++) {
        fputs(i ? ", " : "[", stream);
        json_write_string(&(JsonWriter){.stream = stream}, NULL, words.items[i]);
    }
    fputs("]", stream);
    fclose(stream);
    const char *copy = str_copy(arena, str_trim((Str){text, size}));
    free(text);
    return copy;
}

/* Its comments, its layout and its encoding stay. */
/* The rest of the file stays as its author wrote it. */
static Str with_command(Str text, const Json *root, const char *command, Arena *arena) {
    const Json *old = json_member(root, "test_command");
    size_t start = (size_t)((old ? old->text.data : root->text.data + 1) - text.data),
           end = old ? start + old->text.size : start;
    const char *member =
        old ? command
            : arena_printf(arena, "%s  \"test_command\": %s%s", str_contains(text, "\r\n") ? "\r\n" : "\n",
                           command, root->first ? "," : "");
    return str_of(arena_printf(arena, "%.*s%s%.*s", STR_ARG(str_slice(text, 0, start)), member,
                               STR_ARG(str_from(text, end))));
}

bool test_command_keep(StringList words, const char *top, Arena *arena, Error *err) {
    const char *path = path_join(arena, top, RULE_FILE_NAME);
    FileContents contents = {str_of("{\n}\n")};
    int code = file_exists(path) ? file_read(&contents, path, SIZE_MAX, arena) : 0;
    if (code)
        return fail(err, "cannot read %s: %s", path, file_error_text(code));
    Encoding encoding;
    Str text = text_unwrap(&encoding, contents.bytes, arena), bytes;
    const Json *root = NULL;
    if (!output_is_no_link(path, err) || !json_parse(&root, text, path, arena, err) ||
        !json_expect(root, JSON_OBJECT, "a rule file", err))
        return false;
    text = with_command(text, root, as_json(words, arena), arena);
    return (text_wrap(&bytes, text, encoding, arena) ||
            fail(err, "%s cannot hold the command. Save it as UTF-8.", path)) &&
           file_write(path, bytes, arena, err);
}

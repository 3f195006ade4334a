#include "runner/verify/survey.h"

#include "base/hash.h"
#include "base/path.h"
#include "engine/measure.h"

typedef struct {
    const Facts *facts; /* NULL unless it is source */
    uint64_t behaviour; /* equal if only comments and layout differ */
} Reading;

static uint64_t behaviour_of(const Outline *outline, bool indents_matter) {
    uint64_t hash = 0;
    for (size_t i = 0; i < outline->tokens.count; i++) {
        bool starts_line = i == 0 || outline->tokens.items[i - 1].line != outline->tokens.items[i].line;
        hash = hash_mix(hash, hash_str(outline_token_text(outline, i)) +
                                  (indents_matter && starts_line ? outline_token_indent(outline, i) : 0));
    }
    return hash;
}

static Reading read_version(const char *path, Version version, Arena *arena) {
    WorkerMemory memory = {0};
    Facts facts;
    const Outline *outline = NULL;
    Error limit;
    Reading reading = {NULL, hash_mix(hash_str(version.bytes), version.mode)};
    if (version_is_file(version) &&
        measure_outlined(&facts, &outline, (FileContents){version.bytes, version.bytes.size},
                         (ReadOptions){language_hint(path), true}, &memory, &limit) &&
        outline) {
        Facts *kept = arena_new(arena, Facts, 1);
        facts_unpack(kept, facts_pack(&facts, arena));
        reading = (Reading){kept, behaviour_of(outline, str_ends(str_of(path), ".py")) + version.mode};
    }
    arena_free(&memory.scratch);
    arena_free(&memory.parser_heap);
    return reading;
}

static bool is_prose(const char *path) {
    Str name = str_of(path_name(path));
    return str_in(str_after_last(name, '.'), "md rst adoc markdown") ||
           str_in(str_slice(name, 0, str_find(name, ".")),
                  "README CHANGELOG CHANGES NEWS HISTORY AUTHORS LICENSE");
}

/* `old_code` is the file with its old code and its new tests. */
static void survey_code(ChangeSurvey *survey, const FileEdit *edit, Version old_code, Reading after,
                        Arena *arena) {
    if (is_prose(edit->path) || read_version(edit->path, old_code, arena).behaviour == after.behaviour)
        return;
    survey->changes_code = true;
    if (after.facts && after.facts->file.lines.code && !str_ends(str_of(edit->path), ".d.ts"))
        array_push(arena, survey->sources, edit->path);
}

ChangeSurvey survey_change(EditList edits, const Crossings *crossings, Arena *arena) {
    ChangeSurvey survey = {0};
    TestFileList old = {0}, new = {0};
    for (size_t i = 0; i < edits.count; i++) {
        const FileEdit *edit = &edits.items[i];
        bool is_test = crossings->is_test.items[i];
        Reading before = read_version(edit->path, edit->before, arena),
                after = read_version(edit->path, edit->after, arena);
        if (before.facts)
            array_push(arena, old, (TestFile){edit->path, before.facts, is_test});
        if (after.facts)
            array_push(arena, new, (TestFile){edit->path, after.facts, is_test});
        /* A file that is all test and names no test is a sample for others to read. */
        if (is_test)
            survey.changes_test_data |= !after.facts || !after.facts->tests.count;
        else
            survey_code(&survey, edit, crossings->files[OLD_CODE_NEW_TESTS].items[i].after, after, arena);
    }
    survey.diff = tests_compare(old, new, arena);
    return survey;
}

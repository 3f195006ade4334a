#include "engine/open_source.h"

#include "analyzers/analyzer.h"
#include "base/encoding.h"
#include "engine/measure.h"
#include "model/secrets.h"

bool source_open_bytes(OpenSource *out, const char *path, Str bytes, Arena *arena, Error *err) {
    *out = (OpenSource){.path = path, .arena = arena};
    Str text = text_decode(bytes, arena);
    const Language *language =
        text_is_binary(bytes) ? NULL : language_detect(language_hint(path), text, arena);
    if (!language)
        return fail(err, "%s is not source code in a language that assay reads", path);
    out->tree = tree_open(language, text, arena, &out->parser_heap);
    return true;
}

bool source_open(OpenSource *out, const char *path, Arena *arena, Error *err) {
    FileContents contents;
    *out = (OpenSource){.path = path, .arena = arena};
    int code = file_read(&contents, path, (size_t)SOURCE_SIZE_LIMIT_MB * MEGABYTE, arena);
    if (code != 0)
        return fail(err, "cannot read %s: %s. Check the path.", path, file_error_text(code));
    if (contents.size > contents.bytes.size)
        return fail(err, "%s is larger than the limit of %d MB", path, SOURCE_SIZE_LIMIT_MB);
    return source_open_bytes(out, path, contents.bytes, arena, err);
}

void source_close(OpenSource *source) {
    if (source->tree)
        tree_close(source->tree);
    arena_free(&source->parser_heap);
}

bool source_find_secrets(const Facts **out, OpenSource *source, const Matchers *matchers, Error *err) {
    const Outline *outline = NULL;
    Facts *facts = arena_new(source->arena, Facts, 1);
    if (!tree_outline(&outline, source->tree, err))
        return fail(err, "cannot measure %s: %s", source->path, err->message);
    analyzers_measure(facts, outline, source->arena);
    matchers_find_secrets(matchers, &(MatchJob){source->tree, facts, facts, source->arena});
    secrets_mark(facts, source->arena);
    *out = facts;
    return matchers_are_sound(matchers, err);
}

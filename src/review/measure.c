#include "review/measure.h"

#include "analyzers/analyzer.h"
#include "base/encoding.h"
#include "base/hash.h"
#include "model/secrets.h"
#include "sources/provenance.h"

enum { MEGABYTE = 1024 * 1024 };

static const char *reason_to_leave_out(Str text, Recipe recipe, const Language *language) {
    if (recipe.takes_generated)
        return NULL;
    const char *reason = generated_marker(text);
    return !reason && str_in(str_of(language_id(language)), "javascript typescript") ? minified_layout(text)
                                                                                     : reason;
}

/* What a caller wants besides the facts. */
typedef struct {
    const Outline **outline;
    const MatchOrder *order; /* or NULL */
} Extras;

static uint32_t count_filled_lines(Str text) {
    uint32_t count = 0;
    for (Str line; str_split(&text, '\n', &line);)
        count += str_trim(line).size > 0;
    return count;
}

static bool measure_tree(Facts *out, const Outline **outline, Tree *tree, const MatchOrder *order,
                         Arena *arena, Error *err) {
    const Language *first = tree_language(tree);
    bool ok = tree_outline(outline, tree, err);
    out->file.needs_fallback = tree_language(tree) != first;
    if (ok)
        analyzers_measure(out, *outline, arena);
    else
        out->file.lost_lines = count_filled_lines(tree_text(tree));
    if (ok && order)
        fetch_matches(order, &(MatchJob){tree, out, out, arena});
    tree_close(tree);
    return ok;
}

static void search_text(Facts *out, Str text, bool is_too_large, const MatchOrder *order, Workbench *bench) {
    Arena *arena = &bench->scratch;
    if (is_too_large)
        out->file.left_out_because =
            facts_add_text(out, str_of("too large: not searched for secrets"), arena);
    if (is_too_large || !order)
        return;
    Tree *tree = tree_open(&language_text, text, arena, &bench->parser_heap);
    out->file.lost_lines = count_filled_lines(text);
    out->file.body = hash_str(text);
    const char *script_language = language_unknown_script(text);
    out->file.script_language = script_language ? facts_add_text(out, str_of(script_language), arena) : 0;
    fetch_matches(order, &(MatchJob){tree, out, out, arena});
    if (out->matches.count) {
        suppressions_find_in_text(out, tree_lines(tree), arena);
        secrets_erase(out, out);
    }
    tree_close(tree);
}

static bool measure(Facts *out, Extras extras, FileContents contents, Recipe recipe, Workbench *bench,
                    Error *err) {
    Arena *arena = &bench->scratch;
    bool is_binary = text_is_binary(contents.bytes),
         is_too_large = contents.size > (size_t)SOURCE_SIZE_LIMIT_MB * MEGABYTE;
    /* The start is enough to tell what kind of file it is. */
    size_t size = is_binary || is_too_large ? min_size(contents.bytes.size, MEGABYTE) : contents.bytes.size;
    Str text = text_decode(str_slice(contents.bytes, 0, size), arena);
    const Language *language = language_detect(recipe.hint, text, &bench->parser_heap);
    arena_reset(&bench->parser_heap);
    *out = (Facts){0};
    if (!language || recipe.is_only_text) {
        if (!is_binary)
            search_text(out, text, is_too_large, extras.order, bench);
        return true;
    }
    out->file.language = facts_add_text(out, str_of(language_id(language)), arena);
    const char *reason = is_binary ? "binary: not text" : reason_to_leave_out(text, recipe, language);
    if (reason) {
        out->file.left_out_because = facts_add_text(out, str_of(reason), arena);
        return true;
    }
    if (is_too_large)
        return fail(err, "its size of %.1f MB is above the limit of %d MB", (double)contents.size / MEGABYTE,
                    SOURCE_SIZE_LIMIT_MB);
    return measure_tree(out, extras.outline, tree_open(language, text, arena, &bench->parser_heap),
                        extras.order, arena, err);
}

bool measure_and_match(Facts *out, FileContents contents, Recipe recipe, const MatchOrder *order,
                       Workbench *bench, Error *err) {
    const Outline *outline = NULL;
    return measure(out, (Extras){&outline, order}, contents, recipe, bench, err);
}

bool measure_outlined(Facts *out, const Outline **outline, FileContents contents, Recipe recipe,
                      Workbench *bench, Error *err) {
    return measure(out, (Extras){outline, NULL}, contents, recipe, bench, err);
}

bool measure_bytes(Facts *out, FileContents contents, Recipe recipe, Workbench *bench, Error *err) {
    return measure_and_match(out, contents, recipe, NULL, bench, err);
}

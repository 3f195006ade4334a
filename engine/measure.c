#include "engine/measure.h"

#include "analyzers/analyzer.h"
#include "base/encoding.h"
#include "base/hash.h"
#include "model/embedding.h"
#include "model/secrets.h"
#include "rules/bugs/inspection.h"
#include "sources/provenance.h"

static const char *reason_to_leave_out(Str text, ReadOptions read_options, const Language *language) {
    if (read_options.takes_generated)
        return NULL;
    const char *reason = generated_marker(text);
    return !reason && language_has(language_id(language), TRAIT_MAY_BE_MINIFIED) ? minified_layout(text)
                                                                                 : reason;
}

/* What a caller wants besides the facts. */
typedef struct {
    const Outline **outline;
    const MatchRequest *request; /* or NULL */
} Extras;

static uint32_t count_filled_lines(Str text) {
    uint32_t count = 0;
    for (Str line; str_split(&text, '\n', &line);)
        count += str_trim(line).size > 0;
    return count;
}

/* A comment in the markup can suppress what was found there. */
static void search_host(Facts *out, const Embedding *embedding, Arena *arena) {
    if (!out->matches.count || !str_contains(embedding->rest, "assay-ignore"))
        return;
    suppressions_find_in_text(out, tree_lines(tree_open(&language_text, embedding->rest, arena, NULL)),
                              arena);
    secrets_erase(out, out);
}

static bool measure_tree(Facts *out, const Outline **outline, Tree *tree, const MatchRequest *request,
                         Arena *arena, Error *err) {
    const Language *first = tree_language(tree);
    bool ok = tree_outline(outline, tree, err);
    out->file.needs_fallback = tree_language(tree) != first;
    if (ok) {
        analyzers_measure(out, *outline, arena);
        inspect_outline(out, *outline, arena);
    } else {
        out->file.lost_lines = count_filled_lines(tree_text(tree));
    }
    if (ok && request)
        fetch_matches(request, &(MatchJob){tree, out, out, arena});
    if (ok && tree_embedding(tree))
        embedding_relocate(tree_embedding(tree), out);
    if (ok && request && tree_embedding(tree))
        search_host(out, tree_embedding(tree), arena);
    tree_close(tree);
    return ok;
}

static void search_text(Facts *out, Str text, LanguageHint hint, bool is_too_large,
                        const MatchRequest *request, WorkerMemory *memory) {
    Arena *arena = &memory->scratch;
    if (is_too_large)
        out->file.left_out_because =
            facts_add_text(out, str_of("too large: not searched for secrets"), arena);
    if (is_too_large || !request)
        return;
    Tree *tree = tree_open(&language_text, text, arena, &memory->parser_heap);
    out->file.lost_lines = count_filled_lines(text);
    out->file.body = hash_str(text);
    const char *script_language = language_unknown_content(hint, text);
    out->file.script_language = script_language ? facts_add_text(out, str_of(script_language), arena) : 0;
    fetch_matches(request, &(MatchJob){tree, out, out, arena});
    if (out->matches.count) {
        suppressions_find_in_text(out, tree_lines(tree), arena);
        secrets_erase(out, out);
    }
    tree_close(tree);
}

size_t source_size_limit(LanguageHint hint) {
    return (size_t)(language_holds_data(hint.language) ? DATA_SIZE_LIMIT_MB : SOURCE_SIZE_LIMIT_MB) *
           MEGABYTE;
}

/* Why a source file is not measured. False if that is an error. */
static bool is_fit(const char **reason, FileContents contents, Tree *tree, ReadOptions read_options,
                   Error *err) {
    if (text_lacks_mark(contents.bytes))
        return fail(err,
                    "it looks like UTF-16 without a byte order mark, and must be saved with one or as UTF-8");
    *reason = text_is_binary(contents.bytes)
                  ? "binary: not text"
                  : reason_to_leave_out(tree_text(tree), read_options, tree_language(tree));
    return *reason || contents.size <= source_size_limit(read_options.hint) ||
           fail(err, "its size of %.1f MB is above the limit of %zu MB", (double)contents.size / MEGABYTE,
                source_size_limit(read_options.hint) / MEGABYTE);
}

/* NULL for what is only searched as text. */
static Tree *open_tree(Str text, ReadOptions read_options, WorkerMemory *memory) {
    const Language *language = language_detect(read_options.hint, text, &memory->parser_heap);
    arena_reset(&memory->parser_heap);
    return language && !read_options.is_only_text
               ? tree_open(language, text, &memory->scratch, &memory->parser_heap)
               : NULL;
}

static bool measure(Facts *out, Extras extras, FileContents contents, ReadOptions read_options,
                    WorkerMemory *memory, Error *err) {
    Arena *arena = &memory->scratch;
    bool is_binary = text_is_binary(contents.bytes),
         is_too_large = contents.size > source_size_limit(read_options.hint);
    /* The start is enough to tell what kind of file it is. */
    size_t size = is_binary || is_too_large ? min_size(contents.bytes.size, MEGABYTE) : contents.bytes.size;
    Str text = text_decode(str_slice(contents.bytes, 0, size), arena);
    *out = (Facts){0};
    Tree *tree = open_tree(text, read_options, memory);
    if (!tree || tree_is_foreign(tree)) {
        if (!is_binary)
            search_text(out, text, read_options.hint, is_too_large, extras.request, memory);
        if (tree)
            out->file.script_language =
                facts_add_text(out, str_of("embedded code in other languages"), arena);
        return true;
    }
    out->file.language = facts_add_text(out, str_of(language_id(tree_language(tree))), arena);
    const char *reason = NULL;
    if (!is_fit(&reason, contents, tree, read_options, err))
        return false;
    out->file.left_out_because = reason ? facts_add_text(out, str_of(reason), arena) : 0;
    return reason || measure_tree(out, extras.outline, tree, extras.request, arena, err);
}

bool measure_and_match(Facts *out, FileContents contents, ReadOptions read_options,
                       const MatchRequest *request, WorkerMemory *memory, Error *err) {
    const Outline *outline = NULL;
    return measure(out, (Extras){&outline, request}, contents, read_options, memory, err);
}

bool measure_outlined(Facts *out, const Outline **outline, FileContents contents, ReadOptions read_options,
                      WorkerMemory *memory, Error *err) {
    return measure(out, (Extras){outline, NULL}, contents, read_options, memory, err);
}

bool measure_bytes(Facts *out, FileContents contents, ReadOptions read_options, WorkerMemory *memory,
                   Error *err) {
    return measure_and_match(out, contents, read_options, NULL, memory, err);
}

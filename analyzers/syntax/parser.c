#include "analyzers/syntax/parser.h"

#include <pthread.h>
#include <tree_sitter/api.h>

#include "analyzers/syntax/flatten.h"
#include "analyzers/syntax/parser_heap.h"
#include "base/clock.h"
#include "base/map.h"

enum { CHECKS_PER_CLOCK_READ = 16, MOST_STALLS = 100 };

static bool over_limit(Parser *parser) {
    if (parser_heap_size() > (size_t)PARSE_MEMORY_LIMIT_MB * MEGABYTE)
        error_set(parser->err, "parsing needs more than the limit of %d MB of memory", PARSE_MEMORY_LIMIT_MB);
    else if (++parser->checks % CHECKS_PER_CLOCK_READ == 0 &&
             clock_thread_seconds() - parser->started > parser->seconds_allowed)
        error_set(parser->err, "parsing takes longer than the limit of %.0f seconds",
                  parser->seconds_allowed);
    else
        return false;
    parser->stopped = true;
    return true;
}

static bool on_progress(TSParseState *state) {
    Parser *parser = state->payload;
    parser->stalls = state->current_byte_offset > parser->furthest ? 0 : parser->stalls + 1;
    parser->furthest = (uint32_t)max_size(parser->furthest, state->current_byte_offset);
    /* Now and then the runtime's recovery goes round in a circle. Sound work at one place is bounded by the
     * text. */
    if (parser->stalls > MOST_STALLS + parser->furthest) {
        error_set(parser->err, STALL_MESSAGE);
        parser->stopped = true;
    }
    return parser->stopped || over_limit(parser);
}

static const char *read_text(void *payload, uint32_t offset, TSPoint position, uint32_t *size) {
    const Str *text = payload;
    (void)position;
    Str rest = str_from(*text, min_size(offset, text->size));
    *size = (uint32_t)rest.size;
    return rest.data;
}

bool language_roles(const RoleTable **out, const Language *language, Error *err) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static Arena arena;
    static Map positions = {.arena = &arena};
    static Array(const RoleTable *) tables;
    pthread_mutex_lock(&lock);
    size_t index = map_index(&positions, (uintptr_t)language, tables.count);
    if (index == tables.count)
        array_push(&arena, tables, NULL);
    bool ok = tables.items[index] ||
              roles_compile(&tables.items[index], language->grammar(), language->rules, &arena, err);
    *out = tables.items[index];
    pthread_mutex_unlock(&lock);
    return ok;
}

bool parser_open(Parser *parser, const Language *language, size_t size, Arena *heap, Error *err) {
    size_t megabytes = size / MEGABYTE;
    *parser = (Parser){.language = language, .started = clock_thread_seconds(), .err = err};
    parser->seconds_allowed = (double)(PARSE_SECONDS_LIMIT + PARSE_SECONDS_PER_MB * megabytes);
    parser_heap_open(heap);
    parser->engine = ts_parser_new();
    if (!ts_parser_set_language(parser->engine, language->grammar()))
        return fail(err, "the %s grammar does not fit this tree-sitter runtime", language->id);
    return language_roles(&parser->roles, language, err);
}

static Str masked_text(Mask *mask, const Language *language) {
    if (!language->mask)
        return mask->text;
    mask->bytes = str_copy(mask->arena, mask->text);
    language->mask(mask);
    return (Str){mask->bytes, mask->text.size};
}

Str parser_masked(const Language *language, Str text, Arena *arena) {
    return masked_text(&(Mask){.text = text, .arena = arena}, language);
}

TSTree *parser_parse(Parser *parser, Str text) {
    TSInput input = {.payload = &text, .read = read_text, .encoding = TSInputEncodingUTF8};
    TSParseOptions options = {.payload = parser, .progress_callback = on_progress};
    parser->furthest = parser->stalls = 0;
    TSTree *tree = ts_parser_parse_with_options(parser->engine, NULL, input, options);
    if (parser->stopped || over_limit(parser))
        return NULL;
    if (!tree)
        error_set(parser->err, "the parser gave up");
    return tree;
}

bool parser_run(Syntax *out, Parser *parser, Str text, Arena *arena) {
    Mask mask = {.text = text, .arena = arena};
    Str masked = masked_text(&mask, parser->language);
    TSTree *tree = parser_parse(parser, masked);
    if (!tree)
        return false;
    *out = (Syntax){.grammar = parser->language->grammar(), .text = text, .comments = mask.comments};
    flatten_tree(out, tree, parser->roles, arena);
    roles_assign(parser->roles, out);
    /* A language that parses in pieces reuses the memory; a single tree goes with the heap. */
    if (parser->language->parses_in_pieces)
        ts_tree_delete(tree);
    else if (!parser->first)
        parser->first = tree;
    return true;
}

void parser_close(Parser *parser) {
    ts_parser_delete(parser->engine);
    parser_heap_close();
}

#include "analyzers/syntax/query/text.h"

#include "base/buffer.h"
#include "base/suggest.h"

static const char *const predicate_names[] = {
    "#eq?",           "#not-eq?",           "#any-eq?",     "#any-not-eq?",
    "#match?",        "#not-match?",        "#any-match?",  "#any-not-match?",
    "#any-of?",       "#not-any-of?",       "#has-parent?", "#not-has-parent?",
    "#has-ancestor?", "#not-has-ancestor?", "#file-match?", "#not-file-match?"};

typedef struct {
    QueryText *out;
    Str text;
    char *patterns;
    size_t at;
    Arena *arena;
    QueryError *error;
} Reader;

static char peek(const Reader *reader) {
    return reader->at < reader->text.size ? reader->text.data[reader->at] : (char)0;
}

static void skip_blanks(Reader *reader) {
    while (is_space(peek(reader)) || peek(reader) == ';')
        reader->at += peek(reader) == ';' ? str_find(str_from(reader->text, reader->at), "\n") : 1;
}

/* Takes the byte at hand, and the name that follows it. */
static const char *take_word(Reader *reader) {
    size_t start = reader->at++;
    while (is_word_byte(peek(reader)) || is_among(peek(reader), "-.?!"))
        reader->at++;
    return str_copy(reader->arena, str_slice(reader->text, start, reader->at));
}

/* An escape that means nothing in a string keeps its backslash, for a pattern's sake. */
static void take_escape(Reader *reader, Buffer *value) {
    static const char names[] = "\"\\nrt", meanings[] = "\"\\\n\r\t";
    const char *name = peek(reader) ? strchr(names, peek(reader)) : NULL;
    buffer_add_byte(value, (char)(name ? meanings[name - names] : '\\'));
    reader->at += name != NULL;
}

static bool take_string(const char **out, Reader *reader) {
    Buffer value = {.arena = reader->arena};
    size_t start = reader->at++;
    for (char byte = peek(reader); byte && byte != '\n'; byte = peek(reader)) {
        reader->at++;
        if (byte == '"') {
            *out = buffer_str(&value).data;
            return true;
        }
        if (byte == '\\')
            take_escape(reader, &value);
        else
            buffer_add_byte(&value, byte);
    }
    return query_fail(reader->error, start, "this string is never closed");
}

static bool take_operand(Predicate *predicate, Reader *reader) {
    Operand operand = {.is_capture = peek(reader) == '@', .offset = reader->at};
    const StringList *captures = &reader->out->captures;
    if (operand.is_capture || is_word_byte(peek(reader)))
        operand.text = take_word(reader) + operand.is_capture;
    else if (peek(reader) != '"')
        return query_fail(reader->error, reader->at,
                          "expected a @capture, a \"string\" or the predicate's \")\"");
    else if (!take_string(&operand.text, reader))
        return false;
    array_push(reader->arena, predicate->operands, operand);
    return !operand.is_capture ||
           name_index(operand.text, captures->items, captures->count) < captures->count ||
           query_fail(reader->error, operand.offset, "nothing before this is captured as @%s", operand.text);
}

static bool check_operands(const Predicate *predicate, const char *name, QueryError *error) {
    static const char *const forms[] = {[TEST_EQUAL] = "@capture \"text\"), or with two captures",
                                        [TEST_MATCH] = "@capture \"pattern\")",
                                        [TEST_ONE_OF] = "@capture \"text\"...)",
                                        [TEST_PARENT] = "@capture kind...)",
                                        [TEST_ANCESTOR] = "@capture kind...)"};
    size_t count = predicate->operands.count;
    bool fits = count >= 2 && predicate->operands.items[0].is_capture &&
                (count == 2 || predicate->test >= TEST_ONE_OF);
    for (size_t i = 1; i < count; i++)
        fits &= !predicate->operands.items[i].is_capture || predicate->test == TEST_EQUAL;
    return fits || query_fail(error, predicate->offset, "write it as (%s %s", name, forms[predicate->test]);
}

static bool compile_operand(Predicate *predicate, QueryError *error) {
    const Operand *operand = &predicate->operands.items[1];
    size_t offset = 0;
    Error cause;
    return regex_compile(&predicate->regex, &offset, str_of(operand->text), false, &cause) ||
           query_fail(error, operand->offset, "in this pattern, %s", cause.message);
}

static Predicate predicate_named(Str name, size_t offset) {
    static const char *const endings[] = {[TEST_EQUAL] = "eq?",
                                          [TEST_MATCH] = "match?",
                                          [TEST_ONE_OF] = "any-of?",
                                          [TEST_PARENT] = "parent?",
                                          [TEST_ANCESTOR] = "ancestor?"};
    Predicate predicate = {.is_negated = str_contains(name, "not-"), .offset = offset};
    predicate.reads_file = str_contains(name, "file-");
    while (predicate.test < TEST_ANCESTOR && !str_ends(name, endings[predicate.test]))
        predicate.test++;
    predicate.needs_one = predicate.test != TEST_ONE_OF && str_starts(name, "#any-");
    return predicate;
}

static bool take_predicate(Reader *reader, size_t start) {
    size_t offset = reader->at;
    const char *name = take_word(reader);
    if (name_index(name, predicate_names, COUNT(predicate_names)) == COUNT(predicate_names))
        return query_fail(reader->error, offset, "unknown predicate %s (the nearest is %s)", name,
                          suggest_nearest(name, predicate_names, COUNT(predicate_names)));
    Predicate predicate = predicate_named(str_of(name), offset);
    for (skip_blanks(reader); peek(reader) != ')'; skip_blanks(reader))
        if (!take_operand(&predicate, reader))
            return false;
    reader->at++;
    memset(reader->patterns + start, ' ', reader->at - start);
    if (!check_operands(&predicate, name, reader->error) ||
        (predicate.test == TEST_MATCH && !compile_operand(&predicate, reader->error)))
        return false;
    array_push(reader->arena, reader->out->predicates, predicate);
    return true;
}

/* `open` holds the offsets of the brackets that are not closed yet. */
static bool take_bracket(Reader *reader, IndexList *open) {
    size_t start = reader->at++;
    if (strchr(")]", reader->text.data[start]))
        return open->count-- > 0 || query_fail(reader->error, start, "this bracket closes nothing");
    skip_blanks(reader);
    /* tree-sitter also takes a dot for the "#". */
    if (reader->text.data[start] == '(' && (peek(reader) == '#' || peek(reader) == '.'))
        return take_predicate(reader, start);
    array_push(reader->arena, *open, (uint32_t)start);
    return open->count <= QUERY_DEPTH_LIMIT ||
           query_fail(reader->error, start, "it is nested more than %d levels deep", QUERY_DEPTH_LIMIT);
}

static bool take_token(Reader *reader, IndexList *open) {
    const char *text = NULL;
    if (peek(reader) == '"')
        return take_string(&text, reader);
    if (strchr("()[]", peek(reader)))
        return take_bracket(reader, open);
    if (peek(reader) == '@') {
        text = take_word(reader) + 1;
        array_push(reader->arena, reader->out->captures, text);
    } else {
        reader->at++;
    }
    return true;
}

bool query_text_read(QueryText *out, Str text, Arena *arena, QueryError *error) {
    *out = (QueryText){0};
    if (text.size > QUERY_SIZE_LIMIT)
        return query_fail(error, 0, "it is longer than the limit of %d bytes", QUERY_SIZE_LIMIT);
    Reader reader = {out, text, str_copy(arena, text), 0, arena, error};
    IndexList open = {0};
    out->patterns = (Str){reader.patterns, text.size};
    for (skip_blanks(&reader); peek(&reader); skip_blanks(&reader))
        if (!take_token(&reader, &open))
            return false;
    out->names_comments = str_contains(out->patterns, "comment");
    if (open.count)
        return query_fail(error, array_last(open), "this bracket is never closed");
    return out->captures.count ||
           query_fail(error, 0, "it captures nothing, so add @match after the node to report");
}

void query_text_free(QueryText *text) {
    for (size_t i = 0; i < text->predicates.count; i++)
        regex_free(text->predicates.items[i].regex);
    *text = (QueryText){0};
}

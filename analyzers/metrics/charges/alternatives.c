#include "analyzers/metrics/charges/alternatives.h"

#include "base/hash.h"

/* Each level is weighed again by those around it, so deeper ones are left as plain code. */
enum { DEEPEST = 16 };

static Str directive_word(const Outline *outline, size_t token) {
    Str text = outline_token_text(outline, token);
    if (!str_starts(text, "#"))
        return str_of("");
    text = str_trim(str_from(text, 1));
    size_t size = 0;
    while (size < text.size && is_lower(text.data[size]))
        size++;
    return str_slice(text, 0, size);
}

static void find_conditionals(AlternativesList *found, const Outline *outline, Arena *arena) {
    AlternativesList open = {0};
    for (size_t i = 0; i < outline->tokens.count; i++) {
        const Token *token = &outline->tokens.items[i];
        if (token->kind != TOKEN_DIRECTIVE)
            continue;
        Str word = directive_word(outline, i);
        if (str_starts(word, "if"))
            array_push(arena, open, (Alternatives){token->function});
        if (open.count == 0 || !str_in(word, "if ifdef ifndef elif elifdef elifndef else endif"))
            continue;
        Alternatives *group = &array_last(open);
        if (group->arms.count)
            array_last(group->arms).end = token->span.start;
        if (!str_is(word, "endif"))
            array_push(arena, group->arms, (Span){token->span.end, token->span.end});
        else if (--open.count < DEEPEST && group->function != NO_INDEX)
            array_push(arena, *found, *group);
    }
}

/* The token that closes the bracket at `open`. */
static size_t closing(const Outline *outline, size_t open) {
    size_t at = open;
    for (int depth = outline_bracket_step(outline, at); depth > 0 && at + 1 < outline->tokens.count;)
        depth += outline_bracket_step(outline, ++at);
    return at;
}

static size_t end_of_indented(const Outline *outline, size_t first, size_t header_end) {
    size_t at = header_end + 1;
    while (at < outline->tokens.count &&
           outline_token_indent(outline, at) > outline_token_indent(outline, first))
        at++;
    return at - 1;
}

/* The last token of the subtest whose opening word is at `word`, or 0 if it opens none. */
static size_t subtest_end(const Outline *outline, size_t word) {
    Str name = outline_token_text(outline, word);
    if (!outline_token_is(outline, word + 1, '('))
        return 0;
    size_t end = closing(outline, word + 1);
    if (str_is(name, "Run"))
        return outline_token_is(outline, end - 1, '}') &&
                       str_in(outline_token_text(outline, word - 2), "t b s suite")
                   ? end
                   : 0;
    if (str_is(name, "subTest"))
        return str_is(outline_token_text(outline, word - 3), "with") ? end_of_indented(outline, word - 3, end)
                                                                     : 0;
    return outline_token_is(outline, end + 1, '{') ? closing(outline, end + 1) : 0;
}

static bool is_among_hashes(uint32_t hash, const uint32_t *hashes, size_t count) {
    while (count && hashes[count - 1] != hash)
        count--;
    return count > 0;
}

/* `open` has a group for each level of subtests around the place being read. */
static void add_subtest(AlternativesList *found, AlternativesList *open, uint32_t function, Span span,
                        Arena *arena) {
    while (open->count &&
           (array_last(*open).function != function ||
            (open->count > 1 && array_last(open->items[open->count - 2].arms).end <= span.start)))
        array_push(arena, *found, open->items[--open->count]);
    if (open->count == 0 || array_last(array_last(*open).arms).end > span.start)
        array_push(arena, *open, (Alternatives){function});
    Alternatives *group = &array_last(*open);
    array_push(arena, group->arms, span);
}

static void find_subtests(AlternativesList *found, const Outline *outline, Arena *arena) {
    static const char *const words[] = {"Run", "subTest", "SECTION", "SUBCASE", "GIVEN", "WHEN"};
    uint32_t hashes[COUNT(words)];
    for (size_t i = 0; i < COUNT(words); i++)
        hashes[i] = (uint32_t)hash_str(str_of(words[i]));
    AlternativesList open = {0};
    for (size_t i = 0; i < outline->tokens.count && open.count < DEEPEST; i++) {
        const Token *token = &outline->tokens.items[i];
        size_t end = token->function != NO_INDEX && is_among_hashes(token->hash, hashes, COUNT(hashes))
                         ? subtest_end(outline, i)
                         : 0;
        if (end)
            add_subtest(found, &open, token->function,
                        (Span){token->span.start, outline->tokens.items[end].span.end}, arena);
    }
    while (open.count)
        array_push(arena, *found, open.items[--open.count]);
}

AlternativesList alternatives_find(const Outline *outline, Arena *arena) {
    AlternativesList found = {0};
    find_conditionals(&found, outline, arena);
    find_subtests(&found, outline, arena);
    return found;
}

/* Tells a C++ header from a C one. C++'s keywords are ordinary names in C, so it takes a few
 * tokens in a row that no C program has. */
#include "analyzers/languages/c_family/c_family.h"
#include "analyzers/languages/c_family/lexer.h"

enum { ANY_KIND = 0 };

static const struct {
    const char *first_words; /* NULL for any of that kind */
    uint8_t kinds[3];
} cpp_openings[] = {
    {NULL, {C_NAME, C_SCOPE, C_NAME}},
    {NULL, {C_TEMPLATE, '<', '>'}},
    {NULL, {C_TEMPLATE, '<', C_RECORD}},
    {NULL, {C_TEMPLATE, '<', C_SPECIFIER}},
    {NULL, {C_TEMPLATE, '<', C_TYPE}},
    {NULL, {C_NAMESPACE, '{', ANY_KIND}},
    {NULL, {C_NAMESPACE, C_NAME, '{'}},
    {NULL, {C_NAMESPACE, C_NAME, C_NAME}},
    {NULL, {C_ACCESS, ':', C_NAME}},
    {NULL, {C_ACCESS, ':', C_TYPE}},
    {NULL, {C_ACCESS, ':', C_SPECIFIER}},
    {NULL, {C_RECORD, C_NAME, ':'}},
    {NULL, {C_TYPE, C_OPERATOR, C_COMPOUND}},
    {"class", {C_RECORD, C_NAME, ANY_KIND}},
    {"using", {C_TYPEDEF, C_NAME, '='}},
    {"using", {C_TYPEDEF, C_NAMESPACE, ANY_KIND}},
    {"virtual explicit friend", {C_SPECIFIER, C_NAME, ANY_KIND}},
    {"virtual", {C_SPECIFIER, C_TYPE, ANY_KIND}},
};

static bool is_cpp_only(const CSource *source, const CToken *token) {
    Str word = str_slice(source->text, token->span.start, token->span.end);
    for (size_t i = 0; i < COUNT(cpp_openings); i++) {
        const uint8_t *kinds = cpp_openings[i].kinds;
        if (kinds[0] != token->kind || kinds[1] != token[1].kind ||
            (kinds[2] != ANY_KIND && kinds[2] != token[2].kind))
            continue;
        /* C has the attribute [[gnu::pure]] too. */
        if (cpp_openings[i].first_words ? str_in(word, cpp_openings[i].first_words)
                                        : !str_in(word, "gnu clang"))
            return true;
    }
    return false;
}

static bool includes_cpp_header(Str directive) {
    return str_contains(directive, "include") && str_ends(directive, ">") && !str_contains(directive, ".") &&
           !str_contains(directive, "define");
}

bool c_text_is_cpp(Str text, Arena *scratch) {
    CSource source;
    c_lex(&source, text, true, scratch);
    for (size_t i = 0; i + 2 < source.tokens.count; i++)
        if (c_is_word(source.tokens.items[i].kind) && is_cpp_only(&source, &source.tokens.items[i]) &&
            !source.branches.items[source.tokens.items[i].branch].is_disabled)
            return true;
    if (str_contains(text, "__cplusplus"))
        return false;
    for (size_t i = 0; i < source.directives.count; i++)
        if (includes_cpp_header(
                str_slice(text, source.directives.items[i].start, source.directives.items[i].end)))
            return true;
    return false;
}

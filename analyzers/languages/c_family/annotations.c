#include "analyzers/languages/c_family/annotations.h"

#include "analyzers/languages/c_family/idioms.h"

enum { SEARCH_LIMIT = 32 };

/* The position after the macro or attribute at `at`, or `at` if there is none. */
static uint32_t skip_annotation(const CStream *stream, uint32_t at) {
    if (c_kind(stream, at) == '[' && c_kind(stream, at + 1) == '[')
        return c_skip(stream, at);
    return c_kind(stream, at) == C_ATTRIBUTE || c_is_macro_like(stream, at) ? c_skip_call(stream, at) : at;
}

/* By its tokens Q_OBJECT is no different from NODISCARD, so only the name can tell. */
static bool is_named_as_declaration(Str name) {
    if (str_starts(name, "Q_"))
        return !str_starts(name, "Q_DECL_") && !str_ends(name, "_INLINE") && !str_ends(name, "_EXPORT") &&
               !str_in(name,
                       "Q_INVOKABLE Q_SLOT Q_SIGNAL Q_SCRIPTABLE Q_REVISION Q_NORETURN Q_REQUIRED_RESULT");
    for (Str word; str_split(&name, '_', &word);) {
        if (str_in(word, "BEGIN END NAMESPACE PUSH POP PRAGMA DIAGNOSTIC WARNING WARNINGS BODY"))
            return true;
        /* As the last word, as in `LIB_DECLARE(int)`, a verb wraps the return type. */
        if (name.size && str_in(word, "DECLARE DEFINE IMPLEMENT REGISTER DISALLOW INSTANTIATE"))
            return true;
    }
    return false;
}

static bool stands_alone(const CStream *stream, uint32_t macro, uint32_t next) {
    uint32_t lines_down = c_token(stream, next)->line - c_token(stream, next - 1)->line;
    if (lines_down == 0 || c_kind(stream, macro) != C_NAME)
        return false;
    return lines_down > 1 || is_named_as_declaration(c_text(stream, macro, macro));
}

uint32_t c_definition_start(const CStream *stream, uint32_t begin, uint32_t name) {
    for (uint32_t at = begin, next = 0; at < name; at = next) {
        next = skip_annotation(stream, at);
        if (next == at || next > name)
            break;
        begin = stands_alone(stream, at, next) ? next : begin;
    }
    return begin;
}

bool c_line_declares(const CStream *stream, uint32_t at) {
    uint32_t first = at;
    for (int steps = 0; steps < SEARCH_LIMIT; steps++)
        at = c_kind(stream, at) == C_CONST ? at + 1 : skip_annotation(stream, at);
    int kind = c_kind(stream, at);
    if (kind < C_NAME || kind > C_TEMPLATE || c_token(stream, at)->line != c_token(stream, first)->line)
        return false;
    if (kind != C_NAME)
        return true;
    if (str_in(c_text(stream, at, at), "override final"))
        return false;
    return at > first || (!c_is_one_of(c_kind(stream, at + 1), "({;=") && !c_is_macro_like(stream, at + 1));
}

static bool is_declared_name(const CStream *stream, uint32_t at) {
    int before = c_kind(stream, at - 1);
    return c_kind(stream, at) == C_NAME && !c_is_macro_like(stream, at - 1) &&
           (before == C_TYPE || c_ends_name(before) || c_is_one_of(before, "*&"));
}

uint32_t c_assigned_name(const CStream *stream, uint32_t at) {
    uint32_t name = c_kind(stream, at - 1) == C_NAME ? at - 1 : NO_INDEX;
    uint32_t annotations = at; /* where the run of them that reaches the `=` starts */
    for (uint32_t i = at; i-- > 0 && at - i < SEARCH_LIMIT;) {
        if (i + 1 == annotations && is_declared_name(stream, i))
            name = i;
        if (skip_annotation(stream, i) == annotations)
            annotations = i;
    }
    return name;
}

#include "analyzers/languages/c_family/idioms.h"

enum { LOOKAHEAD_LIMIT = 64 };

bool c_is_macro_like(const CStream *stream, uint32_t at) {
    if (c_kind(stream, at) != C_NAME)
        return false;
    Str name = c_text(stream, at, at);
    size_t prefix = str_find(name, "_");
    return str_starts(name, "__") || str_is_shouted(name) ||
           (is_upper(name.data[0]) && prefix <= 2 && str_is_shouted(str_from(name, prefix)));
}

static bool continues_record_head(int kind, bool has_bases) {
    if (kind == C_NAME || kind == C_SCOPE || kind == C_RECORD || kind == ':' || kind == '[')
        return true;
    return has_bases && (c_is_word(kind) || c_is_one_of(kind, ",<("));
}

static uint32_t record_body(const CStream *stream, uint32_t at) {
    uint32_t i = at + 1, names = 0;
    bool has_bases = false;
    while (i - at < LOOKAHEAD_LIMIT) {
        int kind = c_kind(stream, i);
        if (kind != C_ATTRIBUTE && !continues_record_head(kind, has_bases))
            break;
        has_bases |= kind == ':';
        names += !has_bases && kind == C_NAME && !c_is_macro_like(stream, i) &&
                 !str_is(c_text(stream, i, i), "final");
        i = kind == C_ATTRIBUTE ? c_skip_call(stream, i) : c_skip_angles(stream, i);
    }
    /* With two names it is `struct point origin{0, 0}`. */
    return c_kind(stream, i) == '{' && names <= 1 ? i : 0;
}

static uint32_t nested_function_body(const CStream *stream, uint32_t at) {
    int kind = c_kind(stream, at);
    bool ends_type = kind == C_TYPE || (kind == '*' && c_kind(stream, at - 1) == C_TYPE);
    if (!ends_type || c_kind(stream, at + 1) != C_NAME || c_kind(stream, at + 2) != '(')
        return 0;
    uint32_t body = c_skip(stream, at + 2);
    return c_kind(stream, body) == '{' ? body : 0;
}

uint32_t c_inner_definition(const CStream *stream, uint32_t at) {
    int kind = c_kind(stream, at);
    return kind == C_RECORD || kind == C_ENUM ? record_body(stream, at) : nested_function_body(stream, at);
}

static bool ends_operand(int kind) {
    return kind == C_NAME || kind == C_NUMBER || kind == C_STRING || kind == C_KEYWORD || kind == C_STEP ||
           c_is_one_of(kind, ")]");
}

static bool can_precede_lambda(const CStream *stream, uint32_t at) {
    int kind = c_kind(stream, at);
    return stream->source->is_cpp &&
           (kind >= C_IF || !(c_is_word(kind) || kind == C_STRING || c_is_one_of(kind, ")]*&>[")));
}

uint32_t c_lambda_body(const CStream *stream, uint32_t at) {
    if (c_kind(stream, at) != '[' || c_kind(stream, at + 1) == '[' || !can_precede_lambda(stream, at - 1))
        return 0;
    uint32_t next = c_skip(stream, at);
    for (int steps = 0; steps < LOOKAHEAD_LIMIT && !c_is_one_of(c_kind(stream, next), "{;,)}="); steps++)
        next = c_skip_angles(stream, next);
    return c_kind(stream, next) == '{' && stream->ends[next] > next ? next : 0;
}

static bool is_on_later_line(const CStream *stream, uint32_t at) {
    return c_token(stream, at)->line > c_token(stream, at - 1)->line;
}

/* A name or call at the start of a statement can only be a macro if this comes next. */
static bool exposes_macro(const CStream *stream, uint32_t name, uint32_t next) {
    int kind = c_kind(stream, next);
    bool is_call = next > name + 1, is_later = is_on_later_line(stream, next);
    if (kind >= C_IF || c_is_one_of(kind, "{}"))
        return true;
    return is_later && (c_is_word(kind) || kind == '*') && (is_call || c_is_macro_like(stream, name));
}

static bool cannot_be_governed(int kind) {
    return kind == '}' || kind == C_ELSE || kind == C_CASE || kind == C_DEFAULT;
}

CMacroUse c_macro_use(const CStream *stream, uint32_t at) {
    uint32_t next = c_skip_call(stream, at);
    if (c_kind(stream, at) != C_NAME || next >= stream->count || !exposes_macro(stream, at, next))
        return MACRO_NONE;
    int kind = c_kind(stream, next);
    if (cannot_be_governed(kind))
        return MACRO_STATEMENT;
    bool is_indented =
        !is_on_later_line(stream, next) || c_token(stream, next)->indent > c_token(stream, at)->indent;
    return kind == '{' || is_indented ? MACRO_PREFIX : MACRO_STATEMENT;
}

bool c_leans(const CStream *stream, uint32_t at) {
    Span span = c_token(stream, at)->span;
    const char *text = stream->source->text.data;
    return span.start > 0 && is_space(text[span.start - 1]) != is_space(text[span.end]);
}

/* `T &&name = ...`, `T &&name{...}` and `for (T &&name : list)`, but not `a && b ? c && d : e`. */
static bool declares_reference(const CStream *stream, uint32_t at) {
    int before = c_kind(stream, at - 1), after_name = c_kind(stream, at + 2);
    if (c_kind(stream, at + 1) != C_NAME || !c_ends_name(before))
        return false;
    if (c_is_one_of(after_name, "({"))
        return stream->source->is_cpp && c_leans(stream, at) && c_is_one_of(c_kind(stream, at - 2), ";{}");
    return after_name == '=' ||
           (after_name == ':' && (c_leans(stream, at) || c_kind(stream, at - 3) == C_LOOP));
}

bool c_is_logical_and(const CStream *stream, uint32_t at) {
    int before = c_kind(stream, at - 1), next = c_kind(stream, at + 1);
    if (next == C_ELLIPSIS) /* the fold in `(args && ...)`, unlike the pack in `Args &&...args` */
        return c_kind(stream, at + 2) == ')' || c_kind(stream, at + 2) == C_AND;
    if (next == C_SHIFT_RIGHT || c_is_one_of(next, "),>;"))
        return false;
    bool follows_operand =
        ends_operand(before) || before == C_ELLIPSIS || before == C_SHIFT_RIGHT || c_is_one_of(before, ">}");
    return follows_operand && !declares_reference(stream, at);
}

bool c_starts_statement(const CStream *stream, uint32_t at) {
    int kind = c_kind(stream, at);
    return kind >= C_IF && !(kind == C_LEAVE && str_is(c_text(stream, at, at), "throw")) &&
           c_kind(stream, at - 1) != C_ASM;
}

bool c_holds_statements(const CStream *stream, uint32_t open) {
    for (uint32_t at = open + 1; at < stream->ends[open]; at = c_skip(stream, at))
        if (c_kind(stream, at) == ';' || (c_starts_statement(stream, at) && c_kind(stream, at) != C_DEFAULT))
            return true;
    return false;
}

bool c_lacks_semicolon(const CStream *stream, uint32_t begin, uint32_t end) {
    bool has_value = c_kind(stream, begin) == C_LEAVE;
    for (uint32_t at = begin; at < end; at = c_skip(stream, at)) {
        has_value |= c_kind(stream, at) == '=' || c_kind(stream, at) == C_ASSIGN;
        if (c_is_macro_like(stream, at) || c_kind(stream, at) == '{')
            return false;
    }
    return has_value;
}

static bool needs_right_operand(int kind) {
    return kind == C_ASSIGN || kind == C_COMPOUND || kind == C_ARROW || kind == C_OR ||
           c_is_one_of(kind, "=+-/%|^.?<");
}

bool c_is_misplaced(const CStream *stream, uint32_t at) {
    int kind = c_kind(stream, at), before = c_kind(stream, at - 1), next = c_kind(stream, at + 1);
    if (kind == C_STRAY)
        return true;
    if (kind == C_NUMBER && before == '=' && at + 1 < stream->count && c_is_word(next))
        return is_on_later_line(stream, at + 1) && next < C_IF && !c_is_macro_like(stream, at + 1);
    /* A macro can take an operator as its argument, but then no operand stands before it. */
    return needs_right_operand(kind) && ends_operand(before) && c_is_one_of(next, ";)]}=");
}

#include "analyzers/languages/c_family/head.h"

#include "analyzers/languages/c_family/annotations.h"
#include "analyzers/languages/c_family/idioms.h"

enum { LONGEST_OPERATOR = 16 };

CHead c_head_start(uint32_t at) {
    return (CHead){.start = at,
                   .path_start = at,
                   .last_name = NO_INDEX,
                   .scope_word = NO_INDEX,
                   .scope_name = NO_INDEX,
                   .initializers = NO_INDEX};
}

uint32_t c_count_parameters(const CStream *stream, uint32_t open) {
    uint32_t close = stream->ends[open];
    if (close <= open + 1 || (close == open + 2 && str_in(c_text(stream, open + 1, open + 1), "void VOID")))
        return 0;
    uint32_t count =
        !(c_kind(stream, open + 1) == C_KEYWORD && str_is(c_text(stream, open + 1, open + 1), "this"));
    for (uint32_t at = open + 1; at < close; at = c_skip_angles(stream, at))
        count += c_kind(stream, at) == ',';
    return count;
}

/* Whether the first thing in the parentheses has a type, as a parameter has and an argument has not. */
static bool declares_parameters(const CStream *stream, uint32_t open) {
    uint32_t at = open + 1;
    int first = c_kind(stream, at);
    if (first == ')' || first == C_ELLIPSIS || (first >= C_TYPE && first <= C_ENUM))
        return true;
    while (c_kind(stream, at) == C_SCOPE || c_kind(stream, at + 1) == C_SCOPE)
        at++;
    int next = c_kind(stream, at + 1);
    return c_kind(stream, at) == C_NAME && (c_is_word(next) || c_is_one_of(next, "*&<") || next == C_AND);
}

static bool ends_type(int kind) {
    return kind == C_NAME || kind == C_TYPE || kind == C_SHIFT_RIGHT || kind == C_AND ||
           c_is_one_of(kind, "*&>");
}

static bool follows_type(const CHead *head, const CStream *stream, uint32_t name) {
    if (name == head->start || !ends_type(c_kind(stream, name - 1)))
        return false;
    bool are_two_macros = c_is_macro_like(stream, name) && c_is_macro_like(stream, name - 1);
    return !are_two_macros || !c_token(stream, name)->starts_line;
}

/* The head may hold macro calls before and after the declarator. The likeliest one wins. */
static void offer(CHead *head, const CStream *stream, CDeclarator found) {
    int first = c_kind(stream, found.parameters + 1);
    bool has_type = found.qualifier < found.name || follows_type(head, stream, found.name);
    bool has_literal = first == C_NUMBER || first == C_STRING;
    bool declares = declares_parameters(stream, found.parameters),
         is_macro = c_is_macro_like(stream, found.name);
    found.likelihood = 2 * has_type + 3 * !is_macro + 4 * declares - 8 * has_literal;
    found.is_macro_call = has_literal || (is_macro && !declares && !has_type);
    if (!head->has_declarator || found.likelihood >= head->declarator.likelihood) {
        head->declarator = found;
        head->has_declarator = true;
    }
}

static bool is_macro_argument(const CStream *stream, uint32_t open) {
    return c_is_macro_like(stream, open - 1) &&
           c_token(stream, open - 1)->span.end == c_token(stream, open)->span.start;
}

static bool opens_attribute(const CStream *stream, uint32_t at) {
    return c_kind(stream, at) == '[' && c_kind(stream, at + 1) == '[';
}

static bool opens_suffix(const CStream *stream, uint32_t at) {
    return c_is_one_of(c_kind(stream, at), "([") && !opens_attribute(stream, at);
}

/* `(name)(int)`, `(*name(int))(void)` and `MACRO(name)(int)`: the name is inside parentheses. */
static bool offer_wrapped(CHead *head, const CStream *stream, uint32_t open) {
    uint32_t after = c_skip(stream, open), name = open + 1;
    if (!opens_suffix(stream, after))
        return false;
    while (c_is_one_of(c_kind(stream, name), "*&(") || c_kind(stream, name) == C_CONST)
        name++;
    bool is_call = c_kind(stream, name) == C_NAME && c_kind(stream, name + 1) == '(';
    if (name > open + 1 && is_call)
        offer(head, stream,
              (CDeclarator){.qualifier = name, .name = name, .name_last = name, .parameters = name + 1});
    else if (name > open + 1 || c_kind(stream, after) != '(')
        return true;
    else if (is_macro_argument(stream, open))
        offer(head, stream,
              (CDeclarator){
                  .qualifier = open - 1, .name = open - 1, .name_last = after - 1, .parameters = after});
    else
        offer(head, stream,
              (CDeclarator){.qualifier = name,
                            .name = name,
                            .name_last = (uint32_t)max_size(name, after - 2),
                            .parameters = after});
    return true;
}

/* In `struct ALIGNED(8) point {` the parentheses belong to the struct. */
static bool decorates_record(const CHead *head, const CStream *stream, uint32_t open) {
    if (head->scope_word == NO_INDEX || head->has_declarator)
        return false;
    return head->last_name == head->scope_word + 1 || c_kind(stream, head->scope_word) == C_NAMESPACE ||
           (c_is_macro_like(stream, head->last_name) && !declares_parameters(stream, open));
}

/* `int same [[deprecated]] (int a)` */
static bool follows_attributed_name(const CHead *head, const CStream *stream, uint32_t open) {
    uint32_t name = head->last_name;
    return name != NO_INDEX && opens_attribute(stream, name + 1) && c_skip(stream, name + 1) == open;
}

static void read_parentheses(CHead *head, const CStream *stream, uint32_t open) {
    int before = open > head->start ? c_kind(stream, open - 1) : C_NONE;
    if (follows_attributed_name(head, stream, open))
        before = C_NAME;
    if (before == C_TYPEOF || offer_wrapped(head, stream, open))
        return;
    if (!c_ends_name(before) || head->last_name == NO_INDEX || decorates_record(head, stream, open))
        return;
    uint32_t last = head->last_name;
    /* `name PROTO((int a))`, the way to serve compilers from before prototypes. */
    bool is_doubled =
        c_kind(stream, open + 1) == '(' && c_kind(stream, last - 1) == C_NAME && !head->has_declarator;
    last -= is_doubled;
    uint32_t name = last - (c_kind(stream, last - 1) == '~');
    offer(head, stream,
          (CDeclarator){.qualifier = (uint32_t)min_size(head->path_start, name),
                        .name = name,
                        .name_last = last,
                        .parameters = open + is_doubled});
}

static void read_name(CHead *head, const CStream *stream, uint32_t at) {
    uint32_t before = at - 1 - (c_kind(stream, at - 1) == '~');
    if (c_kind(stream, before) != C_SCOPE || head->last_name == NO_INDEX)
        head->path_start = before + 1;
    head->last_name = at;
    bool is_better = head->scope_name == NO_INDEX ||
                     !(c_is_macro_like(stream, at) || str_is(c_text(stream, at, at), "final")) ||
                     c_is_macro_like(stream, head->scope_name);
    if (head->scope_word != NO_INDEX && is_better)
        head->scope_name = at;
}

static uint32_t read_operator(CHead *head, const CStream *stream, uint32_t at) {
    uint32_t open = at + (c_kind(stream, at + 1) == '(' ? 3 : 2);
    while (open < at + LONGEST_OPERATOR && !c_is_one_of(c_kind(stream, open), "(;{}"))
        open = c_kind(stream, open - 1) == C_TYPEOF ? c_skip(stream, open) : open + 1;
    if (c_kind(stream, open) != '(')
        return at + 1;
    read_name(head, stream, at);
    head->declarator =
        (CDeclarator){.qualifier = head->path_start, .name = at, .name_last = open - 1, .parameters = open};
    head->has_declarator = head->is_settled = true;
    return c_skip(stream, open);
}

static void read_colon(CHead *head, const CStream *stream, uint32_t at) {
    int before = c_kind(stream, at - 1);
    bool is_label = before == C_ACCESS || (before == C_NAME && str_in(c_text(stream, at - 1, at - 1),
                                                                      "slots signals Q_SLOTS Q_SIGNALS"));
    if (head->has_value)
        return;
    if (is_label || (!head->has_declarator && head->scope_word == NO_INDEX)) {
        *head = c_head_start(at + 1);
        return;
    }
    if (head->has_declarator && head->initializers == NO_INDEX)
        head->initializers = at;
    head->is_settled = true;
}

/* A word that can only start a declaration shows that any call before it was a macro's. */
static void read_specifier(CHead *head, int kind, uint32_t at) {
    head->has_declarator = false;
    head->is_typedef |= kind == C_TYPEDEF;
    if (kind == C_RECORD || kind == C_ENUM || kind == C_NAMESPACE) {
        head->scope_word = at;
        head->scope_name = NO_INDEX;
    }
}

/* `requires (T t) { t + t; }` has braces that are not a body. */
static uint32_t read_requires(CHead *head, const CStream *stream, uint32_t at) {
    int before = c_kind(stream, at - 1);
    uint32_t after = c_skip_call(stream, at);
    head->is_settled |= head->has_declarator;
    bool is_expression = before == C_REQUIRES || before == C_AND || before == C_OR;
    return is_expression && c_kind(stream, after) == '{' ? c_skip(stream, after) : after;
}

static void read_unsettled(CHead *head, const CStream *stream, uint32_t at) {
    int kind = c_kind(stream, at);
    if (kind == C_NAME)
        read_name(head, stream, at);
    else if (kind == '(')
        read_parentheses(head, stream, at);
    else if (kind == C_ARROW)
        head->is_settled = head->has_declarator;
    else if (kind >= C_TYPE && kind <= C_TEMPLATE && kind != C_CONST)
        read_specifier(head, kind, at);
}

/* Macro calls that need no semicolon, set off by a blank line, are not part of what follows. */
static bool follows_loose_macro(const CHead *head, const CStream *stream, uint32_t at) {
    if (at == head->start || head->is_settled || !c_is_word(c_kind(stream, at)) ||
        c_token(stream, at)->line <= c_token(stream, at - 1)->line + 1)
        return false;
    if (head->has_declarator)
        return c_kind(stream, at - 1) == ')' && c_kind(stream, at) != C_CONST &&
               c_kind(stream, at) != C_ATTRIBUTE && !follows_type(head, stream, head->declarator.qualifier);
    return at == head->start + 1 && c_is_macro_like(stream, head->start);
}

/* In `void f(int a) NOT_REACHED` a macro is the body, and the next line starts afresh. */
static bool follows_stub(const CHead *head, const CStream *stream, uint32_t at) {
    if (!head->has_declarator || head->is_settled || !c_token(stream, at)->starts_line)
        return false;
    const CDeclarator *found = &head->declarator;
    return head->last_name > found->parameters && c_is_macro_like(stream, head->last_name) &&
           !c_is_macro_like(stream, found->name) && declares_parameters(stream, found->parameters) &&
           c_line_declares(stream, at);
}

/* If the `#if` branch that was passed over ends a declaration here, so does the one that was read. */
static bool follows_whole_alternative(const CHead *head, const CStream *stream, uint32_t at) {
    const uint32_t *indexes = stream->indexes.items;
    if (at == head->start || head->is_settled || indexes[at] == indexes[at - 1] + 1)
        return false;
    int kind = c_kind(stream, at);
    return c_is_word(kind) && kind < C_IF &&
           c_is_one_of(c_source_kind(stream->source, indexes[at] - 1), ";}");
}

static bool starts_afresh(const CHead *head, const CStream *stream, uint32_t at) {
    return follows_loose_macro(head, stream, at) || follows_stub(head, stream, at) ||
           follows_whole_alternative(head, stream, at);
}

bool c_head_is_variable(const CHead *head, const CStream *stream, uint32_t open) {
    const CDeclarator *found = &head->declarator;
    if (found->qualifier == head->start || !c_is_macro_like(stream, found->name) ||
        declares_parameters(stream, found->parameters))
        return false;
    bool is_empty = c_kind(stream, open + 1) == '}';
    return is_empty ? c_kind(stream, found->name - 1) != C_TYPE : !c_holds_statements(stream, open);
}

uint32_t c_head_read(CHead *head, const CStream *stream, uint32_t at) {
    if (starts_afresh(head, stream, at))
        *head = c_head_start(at);
    int kind = c_kind(stream, at);
    if (kind == C_ATTRIBUTE || kind == C_ASM)
        return c_skip_call(stream, at);
    if (kind == C_REQUIRES)
        return read_requires(head, stream, at);
    if (kind == C_OPERATOR && !head->is_settled)
        return read_operator(head, stream, at);
    head->has_try |= kind == C_TRY;
    if (kind == '=')
        head->has_value = head->is_settled = true;
    else if (kind == ':')
        read_colon(head, stream, at);
    else if (!head->is_settled)
        read_unsettled(head, stream, at);
    return c_skip_angles(stream, at);
}

#include "analyzers/languages/c_family/lexer.h"

#include "base/hash.h"

enum { TAB_WIDTH = 8, LONGEST_RAW_DELIMITER = 16 };

typedef struct {
    CSource *source;
    Arena *arena;
    Str text;
    uint32_t at, line, branch;
    uint16_t indent;
    bool starts_line;
} Lexer;

static char peek(const Lexer *lexer, size_t ahead) {
    return (char)(lexer->at + ahead < lexer->text.size ? lexer->text.data[lexer->at + ahead] : '\0');
}

static void move_to(Lexer *lexer, size_t end) {
    for (end = min_size(end, lexer->text.size); lexer->at < end; lexer->at++)
        lexer->line += lexer->text.data[lexer->at] == '\n';
}

static bool skip_splice(Lexer *lexer) {
    if (peek(lexer, 0) != '\\')
        return false;
    size_t size = 1;
    while (peek(lexer, size) == ' ' || peek(lexer, size) == '\t')
        size++;
    if (peek(lexer, size) != '\n')
        return false;
    move_to(lexer, lexer->at + size + 1);
    return true;
}

static bool skip_comment(Lexer *lexer) {
    uint32_t start = lexer->at;
    if (peek(lexer, 0) != '/' || (peek(lexer, 1) != '*' && peek(lexer, 1) != '/'))
        return false;
    if (peek(lexer, 1) == '*') {
        size_t end = start + 2 + str_find(str_from(lexer->text, start + 2), "*/");
        if (end == lexer->text.size)
            array_push(lexer->arena, lexer->source->errors, start);
        move_to(lexer, end + 2);
    } else {
        while (peek(lexer, 0) && peek(lexer, 0) != '\n')
            lexer->at += !skip_splice(lexer);
    }
    array_push(lexer->arena, lexer->source->comments, (Span){start, lexer->at});
    return true;
}

/* A quote that its line does not close, as in the prose of an `#if 0`, is only a stray byte. */
static uint8_t read_quoted(Lexer *lexer) {
    char quote = peek(lexer, 0);
    size_t size = 1;
    while (peek(lexer, size) && peek(lexer, size) != quote && peek(lexer, size) != '\n')
        size += peek(lexer, size) == '\\' ? 2 : 1;
    if (peek(lexer, size) != quote) {
        lexer->at++;
        return C_STRAY;
    }
    move_to(lexer, lexer->at + size + 1);
    return quote == '"' ? C_STRING : C_NUMBER;
}

static uint8_t read_raw_string(Lexer *lexer) {
    char closer[LONGEST_RAW_DELIMITER + 3] = ")";
    size_t size = 1;
    for (; size <= LONGEST_RAW_DELIMITER && peek(lexer, size) != '('; size++)
        closer[size] = peek(lexer, size);
    if (peek(lexer, size) != '(')
        return read_quoted(lexer);
    closer[size] = '"';
    move_to(lexer, lexer->at + str_find(str_from(lexer->text, lexer->at), closer) + size + 1);
    return C_STRING;
}

static bool is_name_byte(char c) {
    return is_word_byte(c) || c == '$';
}

static uint8_t read_word(Lexer *lexer) {
    uint32_t start = lexer->at;
    while (is_name_byte(peek(lexer, 0)))
        lexer->at++;
    Str word = str_slice(lexer->text, start, lexer->at);
    if (peek(lexer, 0) == '"' && str_in(word, "R LR uR UR u8R"))
        return read_raw_string(lexer);
    if ((peek(lexer, 0) == '"' || peek(lexer, 0) == '\'') && str_in(word, "L u U u8"))
        return read_quoted(lexer);
    return C_NAME;
}

static uint8_t read_number(Lexer *lexer) {
    for (char last = '\0';; lexer->at++) {
        char c = peek(lexer, 0);
        bool is_exponent_sign = (c == '+' || c == '-') && c_is_one_of(last, "eEpP");
        bool is_separator = c == '\'' && is_word_byte(peek(lexer, 1));
        if (!is_word_byte(c) && c != '.' && !is_exponent_sign && !is_separator)
            return C_NUMBER;
        last = c;
    }
}

static uint8_t read_punctuation(Lexer *lexer) {
    static const struct {
        char text[4];
        uint8_t kind;
    } operators[] = {
        {"->*", C_COMPOUND},   {"->", C_ARROW},   {"::", C_SCOPE},   {"&&", C_AND},
        {"||", C_OR},          {"++", C_STEP},    {"--", C_STEP},    {"...", C_ELLIPSIS},
        {"<=>", C_COMPOUND},   {"<<=", C_ASSIGN}, {">>=", C_ASSIGN}, {"<<", C_COMPOUND},
        {">>", C_SHIFT_RIGHT},
    };
    char c = peek(lexer, 0), next = peek(lexer, 1);
    bool may_be_long = next == c || c_is_one_of(next, ">=");
    for (size_t i = 0; may_be_long && i < COUNT(operators); i++) {
        if (operators[i].text[0] == c && str_starts(str_from(lexer->text, lexer->at), operators[i].text)) {
            lexer->at += (uint32_t)strlen(operators[i].text);
            return operators[i].kind;
        }
    }
    bool has_equals = next == '=' && c_is_one_of(c, "=!<>+-*/%&|^");
    lexer->at += 1 + has_equals;
    if (has_equals)
        return c_is_one_of(c, "=!<>") ? C_COMPOUND : C_ASSIGN;
    return c_is_one_of(c, "(),;{}*=&.[]-+<>!:?~/%|^") ? (uint8_t)c : C_STRAY;
}

static uint8_t read_token(Lexer *lexer) {
    char c = peek(lexer, 0);
    if (is_digit(c) || (c == '.' && is_digit(peek(lexer, 1))))
        return read_number(lexer);
    if (is_name_byte(c))
        return read_word(lexer);
    return c == '"' || c == '\'' ? read_quoted(lexer) : read_punctuation(lexer);
}

static void add_token(Lexer *lexer) {
    CToken token = {{lexer->at, 0}, 0, lexer->line, lexer->branch, lexer->indent, 0, lexer->starts_line};
    token.kind = read_token(lexer);
    token.span.end = lexer->at;
    uint64_t hash = hash_str(str_slice(lexer->text, token.span.start, token.span.end));
    token.hash = (uint32_t)hash;
    if (token.kind == C_NAME)
        token.kind = c_word_kind(hash, lexer->source->is_cpp);
    array_push(lexer->arena, lexer->source->tokens, token);
    lexer->starts_line = false;
}

static void open_branch(Lexer *lexer, Str condition, uint32_t previous) {
    CSource *source = lexer->source;
    uint32_t index = (uint32_t)source->branches.count;
    CBranch branch = {.begin = (uint32_t)source->tokens.count, .parent = lexer->branch, .first = index};
    branch.is_disabled = str_is(str_trim(condition), "0");
    if (previous) {
        source->branches.items[previous].next = index;
        branch.first = source->branches.items[previous].first;
    }

    array_push(lexer->arena, source->branches, branch);
    lexer->branch = index;
}

static uint32_t close_branch(Lexer *lexer) {
    uint32_t closed = lexer->branch;
    lexer->source->branches.items[closed].end = (uint32_t)lexer->source->tokens.count;
    lexer->branch = lexer->source->branches.items[closed].parent;
    return closed;
}

static void follow_conditional(Lexer *lexer, Span directive) {
    Str rest = str_trim(str_slice(lexer->text, directive.start + 1, directive.end));
    size_t size = 0;
    while (size < rest.size && is_lower(rest.data[size]))
        size++;
    Str word = str_slice(rest, 0, size);
    if (str_starts(word, "if"))
        open_branch(lexer, str_from(rest, size), 0);
    else if (!str_starts(word, "el") && !str_is(word, "endif"))
        return;
    else if (lexer->branch == 0)
        array_push(lexer->arena, lexer->source->errors, directive.start);
    else if (str_is(word, "endif"))
        close_branch(lexer);
    else
        open_branch(lexer, str_from(rest, size), close_branch(lexer));
}

static void read_directive(Lexer *lexer) {
    SpanList *parts = &lexer->source->directives;
    size_t first = parts->count;
    Span part = {lexer->at, lexer->at};
    for (char c = '#'; c && c != '\n'; c = peek(lexer, 0)) {
        if (skip_comment(lexer)) {
            if (part.end > part.start)
                array_push(lexer->arena, *parts, part);
            part = (Span){lexer->at, lexer->at};
        } else if (c == '"' || c == '\'') {
            read_quoted(lexer);
            part.end = lexer->at;
        } else if (!skip_splice(lexer)) {
            lexer->at++;
            part.end = is_space(c) ? part.end : lexer->at;
        }
    }
    if (part.end > part.start)
        array_push(lexer->arena, *parts, part);
    follow_conditional(lexer, parts->items[first]);
}

static void start_line(Lexer *lexer) {
    size_t indent = 0;
    for (; peek(lexer, 0) == ' ' || peek(lexer, 0) == '\t'; lexer->at++)
        indent += peek(lexer, 0) == '\t' ? TAB_WIDTH - indent % TAB_WIDTH : 1;
    lexer->indent = (uint16_t)min_size(indent, UINT16_MAX);
    lexer->starts_line = true;
    lexer->line++;
}

void c_lex(CSource *out, Str text, bool is_cpp, Arena *arena) {
    *out = (CSource){.text = text, .is_cpp = is_cpp};
    Lexer lexer = {.source = out, .arena = arena, .text = text};
    array_push(arena, out->branches, (CBranch){0});
    start_line(&lexer);
    for (char c = peek(&lexer, 0); c; c = peek(&lexer, 0)) {
        if (is_space(c)) {
            lexer.at++;
            if (c == '\n')
                start_line(&lexer);
        } else if (c == '#' && lexer.starts_line) {
            read_directive(&lexer);
        } else if (!skip_comment(&lexer) && !skip_splice(&lexer)) {
            add_token(&lexer);
        }
    }
    if (lexer.branch != 0)
        array_push(arena, out->errors, (uint32_t)text.size - 1);
    while (close_branch(&lexer) != 0)
        continue;
}

/* Scala's layout: where a line break ends a statement, and where indentation opens and closes a block. These
 * tokens are empty and stand before the line break, so that each of several sees it. Strings are here too. */
#include "../node_modules/tree-sitter/vendor/tree-sitter/lib/src/alloc.h"
#include "../scanning.h"

/* In the order of the grammar's `externals`. */
enum {
    SEMICOLON,
    INDENT,
    OUTDENT,
    OPEN_BRACE,
    CLOSE_BRACE,
    STRING,
    QUOTE,
    TRIPLE_QUOTE,
    TEXT,
    LAST_TEXT,
    LONG_TEXT,
    LAST_LONG_TEXT,
    XML,
    BEFORE_BLOCK_LAMBDA,
    BEFORE_COLON_LAMBDA,
    END,
    EXTENSION,
    ENUM,
    EXPORT,
    GIVEN,
    WITH, /* before the body of a given */
    INLINE,
    INFIX,
    OPAQUE,
    OPEN,
    TRANSPARENT,
    ELSE,
    CATCH,
    FINALLY,
    /* The rest are never given. That one is valid tells where the parser is. */
    AWAITS_OPERAND,
    AWAITS_COMMA,
    AWAITS_CASES,
    IN_ERROR,
};

/* Each comment of a run looks for the code after the run, which would be quadratic without a bound. */
enum { WORD_SIZE = 16, MOST_REGIONS = 160, FARTHEST_LOOK = 16384, LONGEST_HEADER = 1024, UNKNOWN = -1 };

#define BLANKS " \t\r"
#define OPERATOR_SIGNS "!#%&*+-/:<=>?@\\^|~"
#define CONTINUING " catch derives else extends finally forSome match then with yield = => ?=> <- : <: >: # "
#define MODIFIED                                                                                             \
    " abstract case class def enum final given implicit infix inline lazy object opaque open override "      \
    "private protected sealed trait transparent type val var "
#define NO_OPERAND                                                                                           \
    " abstract case class def do end enum export final for given if implicit import lazy object override "   \
    "package private protected return sealed throw trait try type val var while @ "

typedef enum { BRACES, INDENTED, UNINDENTED_CASES } RegionKind;

typedef struct {
    int16_t kind;
    int16_t width;     /* a line with less indentation closes the region */
    int16_t statement; /* the indentation of its latest statement */
} Region;

typedef struct {
    Region regions[MOST_REGIONS];
    unsigned count;
} Layout;

/* The next token that is no comment. */
typedef struct {
    char word[WORD_SIZE + 3]; /* between spaces, to be looked up in a list */
    int32_t first;            /* 0 at the end of the file */
    unsigned line_breaks;
    int16_t indentation;
    bool is_operator; /* with an operand after it */
    bool follows_comment;
} Next;

static bool is(const Next *next, const char *words) {
    return next->word[0] && strstr(words, next->word);
}

/* From after the opening. */
static void pass_block_comment(TSLexer *lexer, unsigned *passed) {
    for (unsigned depth = 1; depth && !lexer->eof(lexer) && *passed < FARTHEST_LOOK; ++*passed)
        depth = step_in_comment(lexer, depth);
}

static void pass_space(Next *next, TSLexer *lexer, bool skips) {
    for (bool starts_line = false; iswspace(lexer->lookahead); lexer->advance(lexer, skips)) {
        if (lexer->lookahead == '\n') {
            next->line_breaks++;
            next->indentation = 0;
            starts_line = true;
        } else if (starts_line && next->indentation < INT16_MAX) {
            next->indentation++;
        }
    }
}

static bool is_in_word(const TSLexer *lexer, bool is_sign) {
    return is_sign ? is_next_among(lexer, OPERATOR_SIGNS)
                   : iswalnum(lexer->lookahead) || is_next_among(lexer, "_$");
}

static void read_word(Next *next, TSLexer *lexer, bool follows_slash) {
    size_t size = 1;
    next->first = follows_slash ? '/' : lexer->lookahead;
    bool is_sign = is_one_of(next->first, OPERATOR_SIGNS);
    if (follows_slash)
        next->word[size++] = '/';
    for (; size <= WORD_SIZE && is_in_word(lexer, is_sign); advance(lexer))
        next->word[size++] = (char)(lexer->lookahead < 0x80 ? lexer->lookahead : '_');
    next->word[0] = size > 1 ? ' ' : '\0';
    next->word[size] = ' ';
    next->is_operator = is_sign && iswspace(lexer->lookahead) && !is(next, " ??? @ ");
}

/* Returns false if the next token is too far away. Nothing can be scanned after this. */
static bool look_ahead(Next *next, TSLexer *lexer) {
    for (unsigned passed = 0; passed < FARTHEST_LOOK;) {
        bool follows_slash = accept(lexer, '/');
        if (follows_slash && accept(lexer, '*')) {
            pass_block_comment(lexer, &passed);
        } else if (follows_slash && lexer->lookahead == '/') {
            for (; !lexer->eof(lexer) && lexer->lookahead != '\n'; passed++)
                advance(lexer);
        } else {
            read_word(next, lexer, follows_slash);
            return true;
        }
        /* A line with only a comment is no blank line. */
        next->line_breaks -= next->line_breaks > 0 && lexer->lookahead == '\n';
        next->follows_comment = true;
        passed += 2;
        pass_space(next, lexer, false);
    }
    return false;
}

static Region *innermost(Layout *layout) {
    return &layout->regions[layout->count - 1];
}

static bool open_region(Layout *layout, RegionKind kind, int16_t width) {
    if (layout->count == MOST_REGIONS)
        return false;
    layout->regions[layout->count++] = (Region){kind, width, width};
    return true;
}

/* After an error, regions may be left of what the parser has dropped. */
static void close_region(Layout *layout, bool is_braces) {
    for (unsigned at = layout->count; at-- > 1;) {
        if ((layout->regions[at].kind == BRACES) == is_braces) {
            layout->count = at;
            return;
        }
    }
}

static bool starts_statement(const Next *next) {
    return next->line_breaks && next->first && !is_one_of(next->first, ".,)]}") && !next->is_operator &&
           !is(next, CONTINUING);
}

static bool is_misplaced(const Next *next, const bool *valid) {
    return !next->first || is_one_of(next->first, ")]}") || (next->first == ',' && !valid[AWAITS_COMMA]) ||
           (is(next, " else ") && !valid[ELSE]) || (is(next, " catch ") && !valid[CATCH]) ||
           (is(next, " finally ") && !valid[FINALLY]);
}

static bool ends_block(Layout *layout, const Next *next, const bool *valid) {
    const Region *region = innermost(layout);
    if (is_misplaced(next, valid))
        return true;
    if (!next->line_breaks || layout->count == 1)
        return false;
    if (next->is_operator && !is(next, CONTINUING))
        return next->indentation < region->width && next->indentation <= region[-1].statement;
    return next->indentation < region->width ||
           (region->kind == UNINDENTED_CASES && next->indentation == region->width && !is(next, " case "));
}

static bool starts_block(Layout *layout, const Next *next, const bool *valid) {
    int16_t outer = innermost(layout)->statement;
    if (!starts_statement(next))
        return false;
    if (next->indentation > outer)
        return open_region(layout, INDENTED, next->indentation);
    return valid[AWAITS_CASES] && is(next, " case ") &&
           open_region(layout, UNINDENTED_CASES, next->indentation);
}

static bool ends_statement(Layout *layout, const Next *next, const bool *valid) {
    if (!starts_statement(next) || (valid[AWAITS_OPERAND] && next->line_breaks == 1 && !is(next, NO_OPERAND)))
        return false;
    innermost(layout)->statement = next->indentation;
    return true;
}

static bool scan_layout(Layout *layout, TSLexer *lexer, const Next *next, const bool *valid) {
    if (valid[OUTDENT] && ends_block(layout, next, valid)) {
        close_region(layout, false);
        lexer->result_symbol = OUTDENT;
        return true;
    }
    lexer->result_symbol = INDENT;
    if (valid[INDENT] && starts_block(layout, next, valid))
        return true;
    lexer->result_symbol = SEMICOLON;
    return valid[SEMICOLON] && ends_statement(layout, next, valid);
}

static bool scan_open_brace(Layout *layout, TSLexer *lexer) {
    Next next = {0};
    emit(lexer, OPEN_BRACE);
    pass_space(&next, lexer, false);
    bool is_known = look_ahead(&next, lexer) && next.line_breaks;
    return open_region(layout, BRACES, (int16_t)(is_known ? next.indentation : UNKNOWN));
}

/* From after the dollar sign, which may only escape another or a quote. */
static bool starts_interpolation(TSLexer *lexer) {
    return !accept(lexer, '$') && !accept(lexer, '"');
}

/* Up to an interpolation, or through the closing quote. */
static bool scan_text(TSLexer *lexer, bool interpolates) {
    while (!lexer->eof(lexer) && lexer->lookahead != '\n') {
        emit(lexer, TEXT);
        if (accept(lexer, '"'))
            return emit(lexer, interpolates ? LAST_TEXT : STRING);
        if (interpolates && accept(lexer, '$')) {
            if (starts_interpolation(lexer))
                return true;
        } else if (!accept(lexer, '\\') || is_next_among(lexer, "\"\\")) {
            advance(lexer);
        }
    }
    return false;
}

/* The same between triple quotes, where a backslash escapes nothing. The last three of a run close it. */
static bool scan_long_text(TSLexer *lexer, bool interpolates) {
    for (unsigned quotes = 0; !lexer->eof(lexer);) {
        int32_t character = lexer->lookahead;
        emit(lexer, LONG_TEXT);
        advance(lexer);
        quotes = character == '"' ? quotes + 1 : 0;
        if (quotes >= 3 && lexer->lookahead != '"')
            return emit(lexer, interpolates ? LAST_LONG_TEXT : STRING);
        if (character == '$' && interpolates && starts_interpolation(lexer))
            return true;
    }
    return false;
}

/* From after the first quote. */
static bool scan_string(TSLexer *lexer, bool interpolates) {
    emit(lexer, QUOTE);
    bool has_two = accept(lexer, '"'), is_long = has_two && accept(lexer, '"');
    if (interpolates)
        return !is_long || emit(lexer, TRIPLE_QUOTE);
    if (is_long)
        return scan_long_text(lexer, false);
    return has_two ? emit(lexer, STRING) : scan_text(lexer, false);
}

/* From after the first `<`. */
static bool scan_xml(TSLexer *lexer) {
    for (unsigned depth = 1, passed = 0; !lexer->eof(lexer) && passed < FARTHEST_LOOK; passed++) {
        if (accept(lexer, '<')) {
            depth += iswalpha(lexer->lookahead) != 0;
            if (!accept(lexer, '/'))
                continue;
            while (iswalnum(lexer->lookahead) || is_next_among(lexer, ":-_."))
                advance(lexer);
        } else if (!accept(lexer, '/')) {
            advance(lexer);
            continue;
        }
        if (accept(lexer, '>') && --depth == 0)
            return emit(lexer, XML);
    }
    return false;
}

static Next next_in_line(TSLexer *lexer) {
    Next next = {0};
    pass(lexer, BLANKS);
    read_word(&next, lexer, false);
    return next;
}

static bool is_at_line_end(TSLexer *lexer) {
    pass(lexer, BLANKS);
    return lexer->eof(lexer) || is_next_among(lexer, "\n/");
}

/* Through a list of parameters, or through a type, which ends at the first `=` outside brackets. */
static void pass_brackets(TSLexer *lexer, bool is_type) {
    for (unsigned depth = 0, passed = 0; !lexer->eof(lexer) && passed < LONGEST_HEADER; passed++) {
        if (!depth && is_next_among(lexer, "=\n;}"))
            return;
        depth += is_next_among(lexer, "([");
        depth -= depth && is_next_among(lexer, ")]");
        advance(lexer);
        if (!depth && !is_type)
            return;
    }
}

/* Until their arrow, a lambda's parameters look like an expression or a type. */
static bool reaches_arrow(TSLexer *lexer, const Next *next) {
    if (next->first == '(')
        pass_brackets(lexer, false);
    else if (!next->word[0] || is_one_of(next->first, OPERATOR_SIGNS))
        return false;
    if (is(next, " implicit "))
        next_in_line(lexer);
    Next sign = next_in_line(lexer);
    if (is(&sign, " : ") && next->first != '(') {
        pass_brackets(lexer, true);
        sign = next_in_line(lexer);
    }
    return is(&sign, " => ?=> ");
}

static bool scan_lambda(Layout *layout, TSLexer *lexer, const Next *next, const bool *valid) {
    lexer->result_symbol = valid[BEFORE_BLOCK_LAMBDA] ? BEFORE_BLOCK_LAMBDA : BEFORE_COLON_LAMBDA;
    if (!valid[lexer->result_symbol] || !reaches_arrow(lexer, next))
        return false;
    if (!valid[BEFORE_BLOCK_LAMBDA])
        return is_at_line_end(lexer);
    Next body = {0};
    pass_space(&body, lexer, false);
    if (look_ahead(&body, lexer) && body.line_breaks)
        innermost(layout)->statement = body.indentation;
    return true;
}

/* `end if` and `end total` fill their line. */
static bool is_end_marker(TSLexer *lexer) {
    bool has_space = lexer->lookahead == ' ';
    Next next = next_in_line(lexer);
    return next.first == '`' || (has_space && next.word[0] && is_at_line_end(lexer));
}

static bool is_keyword_here(TSLexer *lexer, TSSymbol keyword) {
    bool has_space = lexer->lookahead == ' ';
    Next next = next_in_line(lexer);
    bool is_name = (iswalpha(next.first) && !is(&next, CONTINUING)) || next.first == '`';
    if (keyword == WITH || keyword == EXTENSION)
        return is_one_of(next.first, keyword == WITH ? "{/\n" : "([");
    return keyword > INLINE ? is(&next, MODIFIED) : is_name || (has_space && is_one_of(next.first, "(["));
}

/* These words are plain names elsewhere, or in Scala 2. Returns END - 1 for any other. */
static TSSymbol soft_keyword(const Next *next, const bool *valid) {
    static const char *const words[] = {" end ",    " extension ", " enum ",       " export ",
                                        " given ",  " with ",      " inline ",     " infix ",
                                        " opaque ", " open ",      " transparent "};
    TSSymbol keyword = TRANSPARENT;
    while (keyword >= END && !(valid[keyword] && is(next, words[keyword - END])))
        keyword--;
    return keyword;
}

static bool scan_token(Layout *layout, TSLexer *lexer, const bool *valid, bool follows_space) {
    if (valid[OPEN_BRACE] && accept(lexer, '{'))
        return scan_open_brace(layout, lexer);
    if (valid[CLOSE_BRACE] && accept(lexer, '}')) {
        close_region(layout, true);
        return emit(lexer, CLOSE_BRACE);
    }
    bool interpolates = valid[QUOTE] && !valid[IN_ERROR] && !follows_space;
    return (interpolates || valid[STRING]) && accept(lexer, '"') && scan_string(lexer, interpolates);
}

static bool scan_word(Layout *layout, TSLexer *lexer, const Next *next, const bool *valid) {
    TSSymbol keyword = soft_keyword(next, valid);
    if (keyword >= END)
        return emit(lexer, keyword) &&
               (keyword == END ? is_end_marker(lexer) : is_keyword_here(lexer, keyword));
    if (is(next, " < "))
        return valid[XML] && iswalpha(lexer->lookahead) && scan_xml(lexer);
    return scan_lambda(layout, lexer, next, valid);
}

static bool awaits_layout(const bool *valid) {
    return valid[SEMICOLON] || valid[INDENT] || valid[OUTDENT];
}

static bool scan_code(Layout *layout, TSLexer *lexer, const bool *valid) {
    Next next = {0};
    bool follows_space = iswspace(lexer->lookahead);
    lexer->mark_end(lexer);
    pass_space(&next, lexer, true);
    if (valid[IN_ERROR])
        return scan_token(layout, lexer, valid, follows_space);
    if ((!awaits_layout(valid) && lexer->lookahead == '/') || !look_ahead(&next, lexer))
        return false;
    if (scan_layout(layout, lexer, &next, valid))
        return true;
    /* The grammar's own lexer takes the comment, and this is asked again. */
    if (next.follows_comment)
        return false;
    return is_one_of(next.first, "{}\"") ? scan_token(layout, lexer, valid, follows_space)
                                         : scan_word(layout, lexer, &next, valid);
}

bool tree_sitter_scala_external_scanner_scan(void *payload, TSLexer *lexer, const bool *valid) {
    if (valid[IN_ERROR] || !(valid[TEXT] || valid[LONG_TEXT]))
        return scan_code(payload, lexer, valid);
    return valid[LONG_TEXT] ? scan_long_text(lexer, true) : scan_text(lexer, true);
}

void *tree_sitter_scala_external_scanner_create(void) {
    return ts_calloc(1, sizeof(Layout));
}

void tree_sitter_scala_external_scanner_destroy(void *payload) {
    ts_free(payload);
}

unsigned tree_sitter_scala_external_scanner_serialize(void *payload, char *buffer) {
    const Layout *layout = payload;
    memcpy(buffer, layout->regions, layout->count * sizeof(Region));
    return layout->count * (unsigned)sizeof(Region);
}

void tree_sitter_scala_external_scanner_deserialize(void *payload, const char *buffer, unsigned length) {
    Layout *layout = payload;
    layout->regions[0] = (Region){BRACES, 0, 0};
    layout->count = length ? length / (unsigned)sizeof(Region) : 1;
    if (length)
        memcpy(layout->regions, buffer, length);
}

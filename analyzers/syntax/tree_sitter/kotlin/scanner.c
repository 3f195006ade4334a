/* The tokens of Kotlin that depend on what surrounds them: above all, where a line break ends a statement. */
#include "../scanning.h"

/* In the order of the grammar's `externals`. */
enum {
    SEMI,
    MEMBER_SEMI,
    BLOCK_COMMENT,
    NOT_IS,
    IN,
    SAFE_DOT,
    MULTILINE_CONTENT,
    CONSTRUCTOR,
    GET,
    SET,
    DOLLAR,
    SOFT_NAME,
    CONTEXT,
    DOLLAR_STRING,
    NOT,
    BEFORE_ACCESSOR,
    IN_ERROR,
};

/* Looking further for a closing bracket would be quadratic where there is none. */
enum { WORD_SIZE = 16, LONGEST_GROUP = 2000, MOST_MODIFIERS = 32 };

#define MODIFIERS                                                                                            \
    " abstract actual annotation const crossinline data enum expect external final infix inline inner "      \
    "internal lateinit noinline open operator override private protected public sealed suspend tailrec "     \
    "value vararg "

typedef struct {
    char text[WORD_SIZE + 3]; /* between spaces, to be looked up in a list */
} Word;

static bool is_in_word(const TSLexer *lexer) {
    return iswalnum(lexer->lookahead) || lexer->lookahead == '_' || lexer->lookahead >= 0x80;
}

static Word read_word(TSLexer *lexer) {
    Word word = {" "};
    size_t size = 1;
    for (; is_in_word(lexer); advance(lexer))
        if (size <= WORD_SIZE)
            word.text[size++] = (char)(lexer->lookahead < 0x80 ? lexer->lookahead : '?');
    word.text[size] = ' ';
    return word;
}

static bool is_listed(Word word, const char *words) {
    return strstr(words, word.text) != NULL;
}

/* Passes round brackets. False if they hold a string or do not close. */
static bool pass_group(TSLexer *lexer) {
    bool is_plain = true;
    for (int depth = 0, size = 0; size < LONGEST_GROUP && !lexer->eof(lexer); size++) {
        depth += (lexer->lookahead == '(') - (lexer->lookahead == ')');
        is_plain &= lexer->lookahead != '"';
        advance(lexer);
        if (depth == 0)
            return is_plain;
    }
    return false;
}

static void pass_annotation(TSLexer *lexer) {
    while (is_in_word(lexer) || is_next_among(lexer, "@.:"))
        advance(lexer);
    if (lexer->lookahead == '(')
        pass_group(lexer);
}

/* The first word that is neither a modifier nor an annotation. */
static Word read_past_modifiers(TSLexer *lexer, Word word) {
    for (int i = 0; i < MOST_MODIFIERS; i++) {
        if (is_listed(word, "  ") && lexer->lookahead == '@')
            pass_annotation(lexer);
        else if (!is_listed(word, MODIFIERS))
            break;
        pass(lexer, " \t\r\n");
        while (accept(lexer, '/')) {
            while (lexer->lookahead != '\n' && !lexer->eof(lexer))
                advance(lexer);
            pass(lexer, " \t\r\n");
        }
        word = read_word(lexer);
    }
    return word;
}

/* After a property, `get() = 1` is its accessor, but `get("/") {}` is a call. */
static bool continues_as_accessor(TSLexer *lexer, bool takes_parameter) {
    pass(lexer, " \t\r");
    if (!accept(lexer, '('))
        return is_next_among(lexer, "\n;}/") || lexer->eof(lexer);
    pass(lexer, " \t\r\n");
    if (takes_parameter && lexer->lookahead == '@')
        return true;
    bool has_parameter = accept(lexer, '`') || !is_listed(read_word(lexer), "  ");
    pass(lexer, " \t");
    if (has_parameter != takes_parameter || !accept(lexer, ')'))
        return takes_parameter && lexer->lookahead == ':';
    pass(lexer, " \t\r\n");
    return is_next_among(lexer, "={:/");
}

static bool continues_declaration(TSLexer *lexer, const bool *valid, Word word) {
    if (!valid[GET] && !valid[SET] && !valid[CONSTRUCTOR])
        return false;
    word = read_past_modifiers(lexer, word);
    if (is_listed(word, " get set "))
        return valid[word.text[1] == 'g' ? GET : SET] &&
               (valid[MEMBER_SEMI] || continues_as_accessor(lexer, word.text[1] == 's'));
    return valid[CONSTRUCTOR] && is_listed(word, " constructor ");
}

static bool continues_with_word(TSLexer *lexer, const bool *valid) {
    Word word = read_word(lexer);
    if (!is_listed(word, " as by catch else finally where "))
        return continues_declaration(lexer, valid, word);
    pass(lexer, " \t\r\n");
    if (is_listed(word, " else "))
        return !(accept(lexer, '-') && lexer->lookahead == '>');
    if (is_listed(word, " catch "))
        return lexer->lookahead == '(';
    return !is_listed(word, " by where ") || !is_next_among(lexer, "(.={?!");
}

/* Whether the line that starts here belongs to the statement before it. */
static bool continues_statement(TSLexer *lexer, const bool *valid) {
    if (accept(lexer, ':'))
        return lexer->lookahead != ':';
    if (accept(lexer, '!'))
        return lexer->lookahead == '=';
    if (accept(lexer, '-'))
        return lexer->lookahead == '>';
    if (lexer->lookahead == '(')
        return valid[CONSTRUCTOR] && !valid[SOFT_NAME];
    return is_next_among(lexer, ",.*%<>={|&") || continues_with_word(lexer, valid);
}

/* From just after its first slash. Comments nest. */
static bool pass_comment(TSLexer *lexer) {
    if (!accept(lexer, '*'))
        return false;
    unsigned depth = 1;
    while (depth && !lexer->eof(lexer))
        depth = step_in_comment(lexer, depth);
    return depth == 0;
}

/* A comment that starts a line would hide the line break from the code after it. */
static bool scan_comment(TSLexer *lexer, bool follows_statement) {
    if (!pass_comment(lexer))
        return false;
    if (follows_statement)
        pass(lexer, " \t");
    return (follows_statement && (is_in_word(lexer) || lexer->lookahead == '@')) ||
           emit(lexer, BLOCK_COMMENT);
}

/* The text up to a template or the closing quotes. */
static bool scan_multiline_content(TSLexer *lexer) {
    for (bool has_content = false; !lexer->eof(lexer); has_content = true) {
        emit(lexer, MULTILINE_CONTENT);
        if (accept(lexer, '$')) {
            if (iswalpha(lexer->lookahead) || lexer->lookahead == '{')
                return has_content;
        } else if (accept(lexer, '"')) {
            if (accept(lexer, '"') && lexer->lookahead == '"')
                return has_content;
        } else {
            advance(lexer);
        }
    }
    return false;
}

/* From after the opening quotes. */
static bool pass_string(TSLexer *lexer, bool is_raw) {
    for (int quotes = 0; !lexer->eof(lexer) && (is_raw || lexer->lookahead != '\n');) {
        quotes = lexer->lookahead == '"' ? quotes + 1 : 0;
        if (!is_raw)
            accept(lexer, '\\');
        advance(lexer);
        if (is_raw ? quotes >= 3 && lexer->lookahead != '"' : quotes > 0)
            return true;
    }
    return false;
}

/* A string with a prefix of dollars is one token, with any templates in it. */
static bool scan_dollar_string(TSLexer *lexer) {
    pass(lexer, "$");
    if (!accept(lexer, '"'))
        return false;
    bool is_raw = accept(lexer, '"'), is_empty = is_raw && !accept(lexer, '"');
    return (is_empty || pass_string(lexer, is_raw)) && emit(lexer, DOLLAR_STRING);
}

/* `!isOpen` and `!inside` are negations. */
static bool scan_negation(TSLexer *lexer, const bool *valid) {
    emit(lexer, NOT);
    if (lexer->lookahead != 'i')
        return false;
    Word word = read_word(lexer);
    if (is_listed(word, " is "))
        return valid[NOT_IS] && emit(lexer, NOT_IS);
    return valid[NOT] && !is_listed(word, " in ");
}

static bool starts_context_parameters(TSLexer *lexer) {
    if (lexer->lookahead != '(' || !pass_group(lexer))
        return false;
    bool has_space = accept(lexer, ' ');
    if (has_space && (lexer->lookahead == '(' || iswupper(lexer->lookahead)))
        return true;
    pass(lexer, " \t\r\n");
    return is_listed(read_past_modifiers(lexer, read_word(lexer)), " class fun val var ") ||
           (has_space && lexer->lookahead == '(');
}

/* A modifier is followed by a word or an annotation, and `suspend` also by a function type. */
static bool is_used_as_name(TSLexer *lexer, Word word) {
    if (lexer->lookahead == '(' && is_listed(word, " suspend ")) {
        pass_group(lexer);
        pass(lexer, " \t");
        return lexer->lookahead != '-';
    }
    pass(lexer, " \t");
    if (lexer->lookahead == '(')
        return !is_listed(word, " suspend dynamic ");
    return is_next_among(lexer, ".,;:=)]}[{?!+-*%<>&|") || is_listed(read_word(lexer), " as in is to ");
}

/* After an expression, `get` and `set` can be infix functions. */
static bool is_soft_name(TSLexer *lexer, Word word, bool follows_expression) {
    if (is_listed(word, " get set "))
        return follows_expression && lexer->lookahead == ' ' &&
               !continues_as_accessor(lexer, word.text[1] == 's');
    return is_listed(word, MODIFIERS "dynamic ") && is_used_as_name(lexer, word);
}

static bool scan_word(TSLexer *lexer, const bool *valid) {
    Word word = read_word(lexer);
    if (is_listed(word, " in "))
        return valid[IN] && !valid[SEMI] && emit(lexer, IN);
    if (is_listed(word, " context "))
        return valid[CONTEXT] && emit(lexer, CONTEXT) && starts_context_parameters(lexer);
    return valid[SOFT_NAME] && emit(lexer, SOFT_NAME) && is_soft_name(lexer, word, valid[SEMI]);
}

static bool scan_token(TSLexer *lexer, const bool *valid) {
    if (accept(lexer, '!'))
        return scan_negation(lexer, valid);
    if (accept(lexer, '?')) {
        pass(lexer, " \t\r\n");
        return valid[SAFE_DOT] && accept(lexer, '.') && emit(lexer, SAFE_DOT);
    }
    if (lexer->lookahead == '$')
        return valid[DOLLAR_STRING] && scan_dollar_string(lexer);
    return iswlower(lexer->lookahead) && scan_word(lexer, valid);
}

/* The semicolon of `var a = 1; private set` and of `if (a) b; else c` ends nothing. */
static bool scan_semicolon(TSLexer *lexer, const bool *valid) {
    pass(lexer, "; \t");
    lexer->mark_end(lexer);
    return !iswlower(lexer->lookahead) || !continues_with_word(lexer, valid);
}

/* At the first character after a statement that could end here. The end of the token is marked already. */
static bool scan_ending(TSLexer *lexer, const bool *valid, bool is_new_line) {
    if (lexer->lookahead == ';')
        return scan_semicolon(lexer, valid);
    if (lexer->eof(lexer) || (lexer->lookahead == '}' && valid[MEMBER_SEMI]))
        return true;
    if (!is_new_line || lexer->lookahead == '?')
        return scan_token(lexer, valid);
    bool is_annotated = lexer->lookahead == '@';
    if (!continues_statement(lexer, valid))
        return true;
    lexer->result_symbol = BEFORE_ACCESSOR;
    return is_annotated && valid[BEFORE_ACCESSOR];
}

static bool scan_code(TSLexer *lexer, const bool *valid) {
    bool may_end = (valid[SEMI] || valid[MEMBER_SEMI]) && !valid[IN_ERROR], is_new_line = false;
    emit(lexer, valid[SEMI] ? SEMI : MEMBER_SEMI);
    for (; iswspace(lexer->lookahead); lexer->advance(lexer, true))
        is_new_line |= lexer->lookahead == '\n';
    if (accept(lexer, '/'))
        return scan_comment(lexer, may_end && is_new_line);
    return may_end ? scan_ending(lexer, valid, is_new_line) : scan_token(lexer, valid);
}

bool tree_sitter_kotlin_external_scanner_scan(void *payload, TSLexer *lexer, const bool *valid) {
    (void)payload;
    if (valid[IN_ERROR] || (!valid[MULTILINE_CONTENT] && !valid[DOLLAR]))
        return scan_code(lexer, valid);
    return valid[MULTILINE_CONTENT] && scan_multiline_content(lexer);
}

void *tree_sitter_kotlin_external_scanner_create(void) {
    return NULL;
}

void tree_sitter_kotlin_external_scanner_destroy(void *payload) {
    (void)payload;
}

unsigned tree_sitter_kotlin_external_scanner_serialize(void *payload, const char *buffer) {
    (void)payload, (void)buffer;
    return 0;
}

void tree_sitter_kotlin_external_scanner_deserialize(void *payload, const char *buffer, unsigned length) {
    (void)payload, (void)buffer, (void)length;
}

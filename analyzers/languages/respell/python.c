/* The grammar's scanner reads a run of comments again for each line of it, and takes a line inside
 * brackets for the end of the block if it is indented less. Python ignores both, so they are blanked.
 * That takes knowing where strings end, and an f-string can hold code that holds strings. */
#include "analyzers/languages/respell/python.h"

typedef enum { IN_BRACKETS, IN_STRING, IN_FIELD, IN_FORMAT_SPEC } Context;

typedef struct {
    Context place;
    char closer;
    bool is_triple, has_fields;
} Opened;

typedef struct {
    Mask *mask;
    Str text;
    uint32_t at;
    Array(Opened) open;
    IndexList breaks; /* blanked only once their brackets close, to keep an error on its own lines */
} Lexer;

static char peek(const Lexer *lexer, uint32_t ahead) {
    return lexer->at + ahead < lexer->text.size ? lexer->text.data[lexer->at + ahead] : (char)0;
}

static void enter(Lexer *lexer, Opened opened) {
    array_push(lexer->mask->arena, lexer->open, opened);
}

static void leave(Lexer *lexer) {
    if (--lexer->open.count > 0)
        return;
    for (size_t i = 0; i < lexer->breaks.count; i++)
        lexer->mask->bytes[lexer->breaks.items[i]] = ' ';
    lexer->breaks.count = 0;
}

static void give_up(Lexer *lexer) {
    lexer->open.count = lexer->breaks.count = 0;
}

static void blank_comment(Lexer *lexer) {
    uint32_t size = (uint32_t)str_find(str_from(lexer->text, lexer->at), "\n");
    array_push(lexer->mask->arena, lexer->mask->comments, (Span){lexer->at, lexer->at + size});
    memset(lexer->mask->bytes + lexer->at, ' ', size);
    lexer->at += size - 1;
}

static bool is_triple_quote(const Lexer *lexer) {
    return peek(lexer, 1) == peek(lexer, 0) && peek(lexer, 2) == peek(lexer, 0);
}

static void open_string(Lexer *lexer) {
    uint32_t start = lexer->at;
    while (start > 0 && is_word_byte(lexer->text.data[start - 1]))
        start--;
    bool has_fields = start < lexer->at && str_in(str_slice(lexer->text, start, lexer->at),
                                                  "f F fr fR Fr FR rf rF Rf RF t T tr tR Tr TR rt rT Rt RT");
    enter(lexer, (Opened){IN_STRING, peek(lexer, 0), is_triple_quote(lexer), has_fields});
    lexer->at += is_triple_quote(lexer) ? 2 : 0;
}

static void read_in_brackets(Lexer *lexer, char byte) {
    Opened *top = &array_last(lexer->open);
    if (byte == '\n' || (byte == '\\' && peek(lexer, 1) == '\n'))
        array_push(lexer->mask->arena, lexer->breaks, lexer->at);
    else if (byte == ':' && top->place == IN_FIELD)
        top->place = IN_FORMAT_SPEC;
    else if (byte == top->closer)
        leave(lexer);
    else if (byte == ')' || byte == ']' || byte == '}')
        give_up(lexer);
}

static void read_code(Lexer *lexer, char byte) {
    if (byte == '#')
        blank_comment(lexer);
    else if (byte == '"' || byte == '\'')
        open_string(lexer);
    else if (byte == '(')
        enter(lexer, (Opened){IN_BRACKETS, ')'});
    else if (byte == '[' || byte == '{')
        enter(lexer, (Opened){IN_BRACKETS, byte == '[' ? ']' : '}'});
    else if (lexer->open.count)
        read_in_brackets(lexer, byte);
}

static void read_brace_in_string(Lexer *lexer) {
    if (peek(lexer, 1) == '{')
        lexer->at++;
    else
        enter(lexer, (Opened){IN_FIELD, '}'});
}

static void read_string(Lexer *lexer, char byte) {
    Opened string = array_last(lexer->open);
    if (byte == '\\') {
        lexer->at += peek(lexer, 1) != '{';
    } else if (byte == '{' && string.has_fields) {
        read_brace_in_string(lexer);
    } else if (byte == '\n' && !string.is_triple) {
        give_up(lexer);
    } else if (byte == string.closer && (!string.is_triple || is_triple_quote(lexer))) {
        lexer->at += string.is_triple ? 2 : 0;
        leave(lexer);
    }
}

static void read_format_spec(Lexer *lexer, char byte) {
    if (byte == '{')
        enter(lexer, (Opened){IN_FIELD, '}'});
    else if (byte == '}' || byte == '\n')
        leave(lexer);
}

void python_mask(Mask *mask) {
    Lexer lexer = {.mask = mask, .text = mask->text};
    for (; lexer.at < lexer.text.size; lexer.at++) {
        char byte = lexer.text.data[lexer.at];
        if (byte == ' ' || is_word_byte(byte))
            continue;
        Context place = lexer.open.count ? array_last(lexer.open).place : IN_BRACKETS;
        if (place == IN_STRING)
            read_string(&lexer, byte);
        else if (place == IN_FORMAT_SPEC)
            read_format_spec(&lexer, byte);
        else
            read_code(&lexer, byte);
    }
}

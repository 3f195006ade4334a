/* Parses a C or C++ function's tokens into terms, as a reader would: without expanding macros or knowing
 * types. What is in doubt is opaque. */
#pragma once

#include "analyzers/languages/c_family/scan.h"
#include "analyzers/semantic/term.h"

typedef struct {
    const Code *code;
    const CStream *stream;
    uint32_t at, end; /* positions in the stream */
    unsigned depth;
    bool has_failed; /* in the current statement */
} CParser;

/* Adds the functions, and the initializers that stand outside them, to the top of the code. */
void c_lower(const Code *code, const CStream *stream, CBodyList bodies);

/* Each reads from `parser->at` on, and never gives NULL. */
Term *c_parse_expression(CParser *parser);
/* One without a comma, or a list in braces. */
Term *c_parse_assignment(CParser *parser);
Term *c_parse_block(CParser *parser);
/* One declarator with its type, or all those that share a type. NULL, with nothing read, if none starts here.
 */
Term *c_parse_declaration(CParser *parser, bool is_single);
/* Takes the tokens up to `end` for no more than the names in them. */
Term *c_parse_opaque(CParser *parser, uint32_t end);
/* Reads the group that opens here with `parse`, or as opaque if that fails or leaves some of it. */
Term *c_parse_bracketed(CParser *parser, Term *(*parse)(CParser *));

static inline int c_peek(const CParser *parser, uint32_t ahead) {
    return parser->at + ahead < parser->end ? parser->stream->kinds[parser->at + ahead] : C_NONE;
}

static inline bool c_accept(CParser *parser, int kind) {
    bool is_there = c_peek(parser, 0) == kind;
    parser->at += is_there;
    return is_there;
}

static inline Str c_spelling(const CParser *parser) {
    return parser->at < parser->end ? c_text(parser->stream, parser->at, parser->at) : str_of("");
}

/* A term that starts at the current token. */
Term *c_open(const CParser *parser, TermKind kind, Operator op);
/* Ends the term at the last token that was read. */
Term *c_close(const CParser *parser, Term *term);
/* Reads the current token as a leaf. */
Term *c_take_leaf(CParser *parser, TermKind kind, Operator op);

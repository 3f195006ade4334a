/* Runs tree-sitter within limits of time and memory, which cover all the parses of one file. */
#pragma once

#include "analyzers/syntax/language.h"

enum { PARSE_MEMORY_LIMIT_MB = 400, PARSE_SECONDS_LIMIT = 5, PARSE_SECONDS_PER_MB = 2 };

struct Parser {
    const Language *language;
    const RoleTable *roles;
    struct TSParser *engine;
    const struct TSTree *first; /* what the first run made of the whole file, masked; else NULL */
    double started, seconds_allowed;
    unsigned checks;
    uint32_t furthest, stalls; /* the greatest offset reached, and the checks since then */
    bool stopped;
    Error *err;
};

/* Readies the parser for a file of `size` bytes. `heap` is borrowed until parser_close, which
 * resets it. `err` is filled by this call or by a later parser_run that fails. */
bool parser_open(Parser *parser, const Language *language, size_t size, Arena *heap, Error *err);
/* Parses `text` and gives the nodes their roles. The result belongs to `arena`. Syntax errors are
 * listed in it; only passing a limit is a failure. */
bool parser_run(Syntax *out, Parser *parser, Str text, Arena *arena);
/* `text` as parser_run gives it to the grammar, in `arena`. */
Str parser_masked(const Language *language, Str text, Arena *arena);
/* The plain tree of `text`, which lasts until parser_close. NULL past a limit. */
struct TSTree *parser_parse(Parser *parser, Str text);
void parser_close(Parser *parser);

/* outline_build, with a parser that is open and stays so. It keeps `out->embedding`. */
bool outline_read(Outline *out, Parser *parser, Str text, Arena *arena);
void outline_find_lines(Outline *outline, Arena *arena);

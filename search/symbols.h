/* From a file's outline to its functions and classes, each with the words that find it. */
#pragma once

#include "base/buffer.h"
#include "model/hit.h"

typedef enum {
    FIELD_NAME,
    FIELD_PLACE, /* the classes and functions around it, and the file's name */
    FIELD_DOC,
    FIELD_BODY, /* without the symbols inside it, apart from their names */
    FIELD_COUNT
} Field;

typedef struct {
    const char *name, *qualified_name;
    SymbolFacts facts;
    Span span, doc;
    Buffer fields[FIELD_COUNT];
} Symbol;

typedef Array(Symbol) SymbolList;

/* In source order, in `arena`. A function without a name is part of the symbol around it, if any.
 * The lines that `secrets` marks give no words. */
SymbolList symbols_of(const Outline *outline, const Facts *facts, const Facts *secrets, const char *path,
                      Arena *arena);

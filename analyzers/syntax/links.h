/* What a file says about others: its package and its imports. */
#pragma once

#include "analyzers/syntax/language.h"
#include "base/buffer.h"

struct Links {
    Outline *outline;
    const Syntax *syntax;
    Arena *arena; /* the outline's */
};

/* Call once the outline has its functions. */
void links_collect(Links *links, const Language *language);

/* For Language.read_import. `name` may be NO_NODE. */
void links_add(Links *links, NodeId statement, NodeId name, Str target, ImportScheme scheme, unsigned flags);
/* The parts joined by `separator`, without white space. An empty one is left out. */
Str links_join(const Links *links, Str first, const char *separator, Str second);
/* What is between a plain string's quotes. Empty if the node is anything else, or has a value put in. */
Str links_string(const Links *links, NodeId string);

/* For Language.refine: nothing that the file leaves unnamed is known to be unused. */
void links_keep_functions(Outline *outline);
void links_keep_imports(Outline *outline);

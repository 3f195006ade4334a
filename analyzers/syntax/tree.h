/* A file that is open for reading. Its outline and its full syntax tree are made on demand, from one
 * parse where the language allows that. A thread has at most one open at a time. */
#pragma once

#include <assay/plugin.h>

#include "analyzers/syntax/outline_build.h"

struct TSTree;
typedef struct Tree Tree;
typedef Array(AssayNode) TreeNodes;

/* `text` is decoded. The tree, and all that it gives, belongs to `arena`. `parser_heap` is borrowed
 * until tree_close. */
Tree *tree_open(const Language *language, Str text, Arena *arena, Arena *parser_heap);
void tree_close(Tree *tree);
/* Of a host file, these two are those of its code. */
const Language *tree_language(const Tree *tree);
Str tree_text(const Tree *tree);
/* NULL unless it is a host file whose code was found. */
const struct Embedding *tree_embedding(const Tree *tree);
/* Whether it is a host file whose code is in a language that assay cannot read. */
bool tree_is_foreign(const Tree *tree);
/* An outline in which only the text and the lines are sure to be filled. Parses nothing. */
const Outline *tree_lines(Tree *tree);

/* These fail only past a limit of parse time or memory, or on a host file whose code was not found. The error
 * is the cause. */
bool tree_outline(const Outline **out, Tree *tree, Error *err);
/* All nodes, each before its children, as the grammar reads the text with nothing masked. */
bool tree_nodes(TreeNodes *out, Tree *tree, Error *err);
/* The tree of `part` alone, whose offsets count from its start. It is masked as for the outline, and so may
 * be that very tree, unless it `needs_comments`, which a mask may hide. */
bool tree_parse(const struct TSTree **out, Tree *tree, Span part, bool needs_comments, Error *err);

/* Included ahead of every hand-written scanner, to keep it in bounds on any input. */
#include <ctype.h>
#include <wctype.h>

#include "tree_sitter/parser.h"

/* Ruby's scanner writes up to two bytes more than it checks for. */
#undef TREE_SITTER_SERIALIZATION_BUFFER_SIZE
#define TREE_SITTER_SERIALIZATION_BUFFER_SIZE 1016

/* Bash's passes whole code points to this, which indexes a table of bytes. */
#undef isdigit
#define isdigit iswdigit

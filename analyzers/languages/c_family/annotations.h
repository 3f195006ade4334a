/* Tells the macros that annotate a declaration from those that only stand next to it. */
#pragma once

#include "analyzers/languages/c_family/stream.h"

/* Where the definition starts whose head runs from `begin` and has its name at `name`: after any
 * macros above it that stand for something of their own, as Q_OBJECT does. */
uint32_t c_definition_start(const CStream *stream, uint32_t begin, uint32_t name);
/* Whether the line that starts at `at` is more than annotations of the declarator before it. */
bool c_line_declares(const CStream *stream, uint32_t at);
/* The name that the `=` at `at` assigns to, passing over its annotations, or NO_INDEX. */
uint32_t c_assigned_name(const CStream *stream, uint32_t at);

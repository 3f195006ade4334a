/* The lines that a rule for secrets matched, whether that rule is on, suppressed or off. Nothing that assay
 * prints or writes may show them. */
#pragma once

#include "model/facts.h"

#define WITHHELD_TEXT "(not shown: it is on a line that holds a secret)"

/* Fills `secret_lines` from the matches, and marks those whose message may quote from such a line. */
void secrets_mark(Facts *found, Arena *arena);
/* Overwrites what the facts quote from those lines of `found`, so that the cache does not hold it. */
void secrets_erase(Facts *facts, const Facts *found);
/* Whether a secret is on any line from `lines.start` to `lines.end`, counted from 1. `found` is a file's
 * ReviewFile.found, and may be NULL. */
bool secrets_touch(const Facts *found, Span lines);
/* The file's decoded text from the start of `first_line`, with those lines replaced by a notice, so that line
 * numbers hold. It is `text` itself if there are none, and otherwise belongs to `arena`. */
Str secrets_blank(const Facts *found, Str text, uint32_t first_line, Arena *arena);

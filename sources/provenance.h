/* Recognises files that the project's authors did not write by hand. Each function returns the
 * reason as static text, or NULL for an ordinary file. docs/sources.md lists the marks. */
#pragma once

#include "sources/snapshot.h"

const char *provenance_by_path(const SnapshotEntry *entry);
/* `text` is decoded, and may be only the start of the file. */
const char *generated_marker(Str text);
const char *minified_layout(Str text);
/* Whether it is named for a human language in a folder of such files, as locales/pt-BR.ts is. */
bool provenance_is_translation(const char *path);

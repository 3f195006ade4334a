/* Tells a file's language from its name and text. All functions are thread-safe. */
#pragma once

#include "analyzers/syntax/outline_build.h"

/* What a file's name says about its language. */
typedef struct {
    const Language *language; /* the best guess; NULL if neither name nor extension is known */
    bool is_ambiguous;        /* C or C++, by content */
    bool may_be_script;       /* no extension: a shebang decides */
} LanguageHint;

LanguageHint language_hint(const char *path);
/* The name of the programming language, if the file's extension is that of one that assay cannot read.
 * Static. */
const char *language_unknown(const char *path);
/* The same, by the shebang of a script or the content of a header. */
const char *language_unknown_content(LanguageHint hint, Str text);
/* Whether the extension is that of a picture, an archive or the like. */
bool language_is_never_text(const char *path);
/* How any other text is read: it has no grammar and no outline, and only patterns apply to it. */
extern const Language language_text;
/* Equal for hints that read a file in the same way. */
uint64_t language_hint_key(LanguageHint hint);
/* NULL if the file is not source code. A script needs only its first line in `text`. */
const Language *language_detect(LanguageHint hint, Str text, Arena *scratch);
/* The id that reports and rule files use. Dialects share one. */
const char *language_id(const Language *language);
/* The languages with that id, by `index` from 0; NULL past the last. */
const Language *language_dialect(const char *id, size_t index);
/* The distinct ids, in `arena`. */
StringList language_ids(Arena *arena);

/* Whether its files hold code in another language. This and the next take NULL too. */
bool language_is_host(const Language *language);
/* Whether most of a large file is not code, and what is code is written with escapes. */
bool language_holds_data(const Language *language);

/* These take a language's id, which may be NULL. */
bool language_has(const char *id, unsigned trait);
/* Equal for languages that can use each other's names. */
uint64_t language_family(const char *id);
/* Whether the file is there to pass its imports on. */
bool language_reexports(const char *id, const char *path);
/* Whether the file only describes code that is elsewhere, and never runs. */
bool language_is_stub(const char *id, const char *path);
/* Of a C or C++ file: whether it is there to be included, so that even its static functions are for others.
 */
bool language_is_header(const char *path);

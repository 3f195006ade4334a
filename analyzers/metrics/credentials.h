/* Finds credentials in any text: tokens of a known format, passwords in URLs, and random values under a name
 * such as `api_key`. docs/rules.md lists them. */
#pragma once

#include "model/outline.h"

typedef struct {
    Span span;
    const char *kind; /* "a GitHub token"; static */
} Credential;

typedef Array(Credential) CredentialList;

/* They are in order, and belong to `arena`. Values need quotes, unless the text `has_bare_values`, as YAML
 * has. */
CredentialList credentials_find(Str text, bool has_bare_values, Arena *arena);

/* Keeps private keys out of source that is about to be published. It asks no rule, since a key stays
 * secret when its finding is suppressed or its rule is off, and it errs towards withholding. */
#pragma once

#include "model/secrets.h"

/* `text` with the lines of each private key emptied, and those of the secrets in `found`. Their numbers are
 * added to `withheld`. The result is `text` itself, or belongs to `arena`. */
Str withhold_secret_lines(Str text, const Facts *found, IndexList *withheld, Arena *arena);

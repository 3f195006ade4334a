/* Most fingerprints that two files share lead to no clone. A search notes those that did, its leads. Between
 * files that have not changed since, a later search follows only the leads. It follows every fingerprint of a
 * file that is new or edited. Each clone lies either between unchanged files or partly in such a file, so the
 * result is the same. */
#pragma once

#include "analyzers/clones/windows.h"

/* Narrows each file's list to what `search->hints` leaves worth following. */
void leads_narrow(FingerprintList *lists, const Search *search);
/* Notes the files, and the fingerprints in the windows that have a twin, in `search->hints`. */
void leads_learn(const FingerprintList *lists, StretchList twins, const Search *search);

/* Most shared fingerprints lead to no clone. One search notes those that did, and a later one, in the files
 * that both have, follows only these and those of its other files. A window with a twin is either in two
 * known places or shares a fingerprint with an unknown one, so the result is the same. */
#pragma once

#include "analyzers/clones/windows.h"

/* Narrows each file's list to what `search->hints` leaves worth following. */
void leads_narrow(FingerprintList *lists, const Search *search);
/* Notes the files, and the fingerprints in the windows that have a twin, in `search->hints`. */
void leads_learn(const FingerprintList *lists, StretchList twins, const Search *search);

/* The few attributes of gitattributes(5) that a review needs. */
#pragma once

#include "sources/snapshot.h"

/* Sets the attributes of the sorted entries of `target` by the .gitattributes files in `source`, which may be
 * the same snapshot. Without a file that cannot be read, more is reviewed, never less. */
void attributes_apply(Snapshot *target, const Snapshot *source, Arena *arena);

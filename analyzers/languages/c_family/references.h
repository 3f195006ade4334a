/* Tells the `&&` that are part of a type from those that are logic, where that takes more than their
 * neighbours. */
#pragma once

#include "analyzers/languages/c_family/stream.h"

/* Gives the kind `&` to each `&&` of a typedef, a function type or a parameter's declaration. */
void c_mark_references(CStream *stream);

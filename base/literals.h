#pragma once

#include "base/array.h"
#include "base/str.h"

/* Whether `text` holds any of the `literals`, none of which is empty. Several times as fast as memmem. */
bool literals_occur(StringList literals, Str text);

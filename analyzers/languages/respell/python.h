#pragma once

#include "analyzers/syntax/language.h"

/* Python's `mask`: blanks the comments, and the line breaks inside brackets. */
void python_mask(Mask *mask);

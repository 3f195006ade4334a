#pragma once

#include "model/outline.h"

/* Gives the sorted functions and scopes their qualified names and the scope around them, in `arena`. */
void qualify_names(Outline *outline, const char *separator, Arena *arena);

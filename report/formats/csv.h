#pragma once

#include <stdio.h>

#include "base/arena.h"

/* One quoted cell, which a spreadsheet takes as text, and the comma after it. */
void csv_print_text(FILE *stream, const char *text, Arena *arena);

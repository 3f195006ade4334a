#pragma once

#include "model/diagnosis.h"

/* What to try, in `arena`. Never NULL. */
const char *hint_for(const Diagnosis *diagnosis, Arena *arena);

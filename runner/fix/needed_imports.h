/* An import that its own file never mentions may still be needed. */
#pragma once

#include "model/review.h"

/* Whether another file takes the name of this unused-import finding from its file, or the import has side
 * effects. */
bool import_is_needed(const Review *review, const Finding *finding);

/* A change that lowers the debt of the functions that it touches is not blocked for one that gathers their
 * logic. */
#pragma once

#include "rules/comparison.h"

/* Makes warnings of the errors of such functions, once the findings have their states. */
void spare_refactoring(Review *head, const Comparison *comparison);

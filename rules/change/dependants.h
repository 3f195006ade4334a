/* The files that a change kept, and what their imports led to before it. */
#pragma once

#include "rules/bugs/interface.h"
#include "rules/comparison.h"

/* `check` is for the head's file. `earlier` is the same file in the base. */
typedef void DependantVisitor(const Check *check, const Review *base, const ReviewFile *earlier);

void visit_dependants(const Check *check, const Comparison *comparison, DependantVisitor *visit);
/* The import of `earlier` that names what the one at `index` of `file` does, or NO_INDEX. */
uint32_t same_import(const ReviewFile *earlier, const ReviewFile *file, uint32_t index);
/* Where the use would have led in the base. */
UseTarget earlier_target(const Review *base, const ReviewFile *earlier, const ReviewFile *file,
                         const UseFacts *use);

#include "rules/rules.h"

/* gates/suppress.c reports it, as it applies the comments. */

const Rule rule_unused_suppression = {
    .id = "unused-suppression",
    .severity = SEVERITY_WARNING,
    .cost = {1, 0, PART_DEAD_CODE, 1},
    .what = "An `assay-ignore` comment hides nothing, or names no rule.",
    .why = "Left in place, it would hide the next real finding there.",
    .bad = "--- area.py\n"
           "# assay-ignore function-length: long for now\n"
           "def area(r): return PI * r * r\n",
    .good = "--- area.py\n"
            "def area(r): return PI * r * r\n",
    .action = "Delete the unused suppression in",
    .is_unsuppressible = true,
};

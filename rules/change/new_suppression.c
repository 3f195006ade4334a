#include "rules/rules.h"

/* gates/suppress.c reports it, as it applies the comments, and gates/config/loosening.c for the rule file. */

const Rule rule_new_suppression = {
    .id = "new-suppression",
    .severity = SEVERITY_WARNING,
    .what = "The change weakens its own review.",
    .why = "It adds an `assay-ignore` comment, loosens the rule file, grows the baseline, or has a file "
           "left out. That may well be right, and a reviewer should see it. The rule needs `--staged` or "
           "`--since`.",
    .bad = "--- draw.py\n"
           "# assay-ignore parameter-count\n"
           "def draw(left, top, width, height, red, green, blue): ...\n",
    .good = "--- draw.py\n"
            "def draw(area, colour): ...\n",
    .is_unsuppressible = true,
};

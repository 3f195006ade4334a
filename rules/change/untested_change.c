#include "rules/rules.h"

/* runner/mutate reports it. */

const Rule rule_untested_change = {
    .id = "untested-change",
    .severity = SEVERITY_WARNING,
    .what = "A part of the change can be undone, and every test still passes.",
    .why = "Nothing would notice if it were lost. That is as it should be in a refactoring. "
           "The rule needs `verify --mutate`.",
    .before = "--- till.py\n"
              "def due(price, coupon): return price - coupon\n",
    .bad = "--- till.py\n"
           "def due(price, coupon): return max(0, price - coupon)\n"
           "--- test_till.py\n"
           "from till import due\n"
           "def test_coupon(): assert due(10, 3) == 7\n",
    .good = "--- till.py\n"
            "def due(price, coupon): return max(0, price - coupon)\n"
            "--- test_till.py\n"
            "from till import due\n"
            "def test_coupon(): assert due(1, 5) == 0\n",

};

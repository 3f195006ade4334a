#include "rules/rules.h"

/* runner/mutate reports it. */

const Rule rule_surviving_mutant = {
    .id = "surviving-mutant",
    .severity = SEVERITY_WARNING,
    .what = "A small slip in a changed line leaves every test passing.",
    .why = "The tests run that line, or none does, and do not pin down what it computes. "
           "The rule needs `verify --mutate`.",
    .before = "--- till.py\n"
              "def due(price, coupon): return price - coupon\n",
    .bad = "--- till.py\n"
           "def due(price, coupon): return max(0, price - coupon)\n"
           "--- test_till.py\n"
           "from till import due\n"
           "def test_coupon(): assert due(1, 5) >= 0\n",
    .good = "--- till.py\n"
            "def due(price, coupon): return max(0, price - coupon)\n"
            "--- test_till.py\n"
            "from till import due\n"
            "def test_coupon(): assert (due(1, 5), due(5, 1)) == (0, 4)\n",

};

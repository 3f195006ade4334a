#pragma once

#include "engine/workspace.h"
#include "model/rule_test.h"

/* Tries the queries of the rules `ids` on their examples. Without ids it tries the rule file's own, and with
 * `shipped` the shipped ones too. The result belongs to `workspace`. Fails if there is nothing to try, or if
 * a query does not compile. */
bool test_rules(RuleTestList *out, Workspace *workspace, StringList ids, bool shipped, Error *err);

#pragma once

#include "base/json.h"

/* Checks a tool's arguments against the little of JSON Schema that tools.json uses. `arguments` may be NULL.
 */
bool arguments_fit(const Json *arguments, const Json *schema, Error *err);

/* The part of an explanation that shows its partner. Both do nothing if it has none. */
#pragma once

#include "base/json_writer.h"
#include "model/explanation.h"
#include "report/terminal.h"

/* `columns` is the width of the display, or 0 if that is not known. */
void side_by_side_text(Terminal *terminal, const Explanation *explanation, size_t columns);
void side_by_side_json(JsonWriter *json, const Partner *partner);

/* What a match in the text is known by, which baselines store: hashes of its line and of its first word. */
#pragma once

#include "model/outline.h"

uint64_t match_body(const Outline *outline, Span span);
uint32_t match_signature(Str text);

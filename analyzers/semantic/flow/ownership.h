/* What a function's own text shows of the resources in its variables. `name` is a mention of a local one. */
#pragma once

#include "analyzers/semantic/flow/callees.h"

/* A variable that is named more often than this is not followed, which keeps the work linear. */
enum { MOST_MENTIONS = 64 };

/* The call that takes it as an argument, by value or by address; else `no_term`. */
const Term *call_given(const Term *name);
/* The call whose result it is given, or that fills it through its address; else `no_term`. */
const Term *call_filling(const Term *name);
/* Whether this mention releases it. */
bool is_release(Callees *callees, const Term *name);
/* The first mention inside the span that releases it, or NULL. */
const Term *find_release(Callees *callees, const Variable *variable, Span span);
/* Whether the jump may be what happens when the acquisition at `name` has failed. */
bool may_follow_failure(const Code *code, const Term *jump, const Term *name);
/* Whether what is assigned to it goes on to another owner, as in `x = name = alloc()`. */
bool value_goes_on(const Term *name);

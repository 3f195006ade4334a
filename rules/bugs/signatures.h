/* What a definition asks of its callers, and what a call gives. Both are text, so that the facts can hold
 * them and a call can be checked against another file. */
#pragma once

#include "rules/bugs/inspection.h"

/* A function's parameters, as in "a b= * c **": `=` marks an optional one, `/` and `*` are Python's
 * own, "*=" takes any more, and "**" any keyword. NULL for a decorated function, whose wrapper may take
 * others. */
const char *signature_text(const Inspection *inspection, const Term *function);
/* A call's arguments, as in "- - key". NULL if it spreads a list or a map. */
const char *arguments_text(const Inspection *inspection, const Term *call);
/* What is wrong with the call, as in "lacks the argument b", in `arena`; or NULL. */
const char *signature_misfit(Str signature, Str arguments, Arena *arena);

/* Whether calling it gives a promise or a coroutine, and no decorator may have changed that. */
bool is_plain_coroutine(const Inspection *inspection, const Term *function);
/* Where the call's result is used in a way that makes no sense for a promise, or NULL. */
const Term *use_as_value(const Inspection *inspection, const Term *call);
/* Whether it is the only statement of a `with` or a `try`, as a wrong call is in a test of it. */
bool is_expected_to_fail(const Term *call);

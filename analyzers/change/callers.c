#include "analyzers/change/callers.h"

#include "base/hash.h"
#include "model/token_code.h"

void callers_add(Map *callers, uint64_t scope, const Facts *facts, const FunctionFacts *function,
                 uint32_t caller) {
    for (uint32_t at = function->first_token; at < function->end_token; at++)
        *map_at(callers, hash_mix(scope, code_spelling(facts->tokens.items[at]))) = caller + 1;
}

uint32_t callers_find(const Map *callers, uint64_t scope, const Facts *facts, const FunctionFacts *function) {
    uint32_t name = (uint32_t)hash_str(str_of(facts_text(facts, function->name)));
    uint32_t as_member = map_get(callers, hash_mix(scope, code_of(CODE_FIXED, name)));
    return (as_member ? as_member : map_get(callers, hash_mix(scope, code_of(CODE_CALLEE, name)))) - 1;
}

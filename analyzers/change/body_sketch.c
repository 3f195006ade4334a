/* A MinHash of the function's runs of three tokens, cut to four bits for each hash. Two sketches agree in
 * about the share of runs that the functions have in common, and by chance in a sixteenth of the rest. */
#include "analyzers/change/body_sketch.h"

#include "base/hash.h"
#include "model/token_code.h"

enum { LEAST_AGREEMENT = 16 };

static void lower_minima(uint64_t *minima, uint64_t run) {
    for (size_t i = 0; i < BODY_SKETCH_DIGITS; i++) {
        uint64_t value = hash_mix(run, i);
        minima[i] = value < minima[i] ? value : minima[i];
    }
}

/* Names of variables and of the function itself may change, and so may literals. */
static TokenCode essence_of(TokenCode code, TokenCode own_call) {
    if (code_class(code) != CODE_CALLEE)
        return code_shape(code);
    return code_spelling(code) == own_call ? code_shape(code) : code_spelling(code);
}

static bool is_vocabulary(TokenCode code) {
    return code_class(code) == CODE_FIXED || code_class(code) == CODE_CALLEE;
}

/* Runs such as `if x <` are in any function, so they count only where there is little else. */
static size_t add_runs(uint64_t *minima, const Facts *facts, const FunctionFacts *function,
                       bool takes_plain) {
    TokenCode own_call = code_of(CODE_CALLEE, (uint32_t)hash_str(str_of(facts_text(facts, function->name))));
    TokenCode window[3] = {0};
    unsigned telling = 0; /* a bit for each token of the window */
    size_t count = 0;
    for (uint32_t at = function->first_token; at < function->end_token; at++) {
        TokenCode code = facts->tokens.items[at];
        if (code_class(code) == CODE_CLOSER) /* formatters add and remove them */
            continue;
        memmove(window, window + 1, 2 * sizeof *window);
        window[2] = essence_of(code, own_call);
        telling = (telling << 1 | is_vocabulary(code)) & 7;
        if (!telling && !takes_plain)
            continue;
        lower_minima(minima, hash_mix(hash_mix(hash_mix(0, window[0]), window[1]), window[2]));
        count++;
    }
    return count;
}

BodySketch body_sketch_of(const Facts *facts, const FunctionFacts *function) {
    uint64_t minima[BODY_SKETCH_DIGITS];
    BodySketch sketch = {0};
    memset(minima, 0xFF, sizeof minima);
    if (add_runs(minima, facts, function, false) < BODY_SKETCH_DIGITS)
        add_runs(minima, facts, function, true);
    for (size_t i = 0; i < BODY_SKETCH_DIGITS; i++)
        sketch.digits[i] = "0123456789abcdef"[minima[i] & 15];
    return sketch;
}

unsigned body_sketch_likeness(const BodySketch *a, const BodySketch *b) {
    unsigned agreement = 0;
    for (size_t i = 0; i < BODY_SKETCH_DIGITS; i++)
        agreement += a->digits[i] && a->digits[i] == b->digits[i];
    return agreement >= LEAST_AGREEMENT ? agreement : 0;
}

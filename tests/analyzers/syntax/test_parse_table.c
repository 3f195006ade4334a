/* The memo of analyzers/syntax/tree_sitter/runtime.c must answer as the parse tables do. It cannot use
 * support.h, whose macros clash with those of tree-sitter's private header. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <src/language.h>

const TSLanguage *tree_sitter_c(void);
const TSLanguage *tree_sitter_python(void);

static void check_state(const TSLanguage *grammar, TSStateId state) {
    for (uint32_t symbol = grammar->token_count; symbol < grammar->symbol_count; symbol++)
        assert_int_equal(ts_language_next_state(grammar, state, (TSSymbol)symbol),
                         ts_language_lookup(grammar, state, (TSSymbol)symbol));
}

/* Two grammars take turns with the same state numbers, and each state is asked for again once it is noted. */
static void test_memo(void **unused) {
    const TSLanguage *grammars[] = {tree_sitter_c(), tree_sitter_python()};
    (void)unused;
    for (TSStateId state = 0; state < grammars[0]->state_count && state < grammars[1]->state_count; state++)
        for (int turn = 0; turn < 4; turn++)
            check_state(grammars[turn % 2], state);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_memo)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

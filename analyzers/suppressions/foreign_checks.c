#include "analyzers/suppressions/foreign_checks.h"

#include "base/array.h"
#include "base/buffer.h"

/* Whoever accepted that a function is complex did not mean one way of counting only. */
static const struct {
    const char *rules, *names;
} checks[] = {
    {"cyclomatic-complexity cognitive-complexity",
     "C901 C90 PLR0912 R0912 R1260 CCR001 too-many-branches too-complex complexity "
     "cognitive-complexity noExcessiveCognitiveComplexity gocyclo cyclop gocognit "
     "CyclomaticComplexity PerceivedComplexity CognitiveComplexity NPathComplexity ComplexMethod "
     "CyclomaticComplexMethod CognitiveComplexMethod cognitive_complexity "
     "readability-function-cognitive-complexity cyclomatic_complexity CA1502 S3776 S1541"},
    {"function-length",
     "PLR0915 R0915 too-many-statements max-lines-per-function max-statements funlen MethodLength "
     "ExcessiveMethodLength NcssCount function_body_length LongMethod too_many_lines readability-function-size S138"},
    {"file-length", "C0302 too-many-lines max-lines FileLength file_length S104"},
    {"parameter-count",
     "PLR0913 PLR0917 R0913 R0917 too-many-arguments too-many-positional-arguments max-params "
     "ParameterLists ParameterNumber ExcessiveParameterList LongParameterList too_many_arguments function_parameter_count S107"},
    {"nesting-depth", "PLR1702 R1702 too-many-nested-blocks max-depth nestif BlockNesting NestedBlockDepth "
                      "excessive_nesting S134"},
    {"duplicate-code similar-code", "R0801 duplicate-code dupl DuplicatedCode CPD-START"},
    {"unreachable-code",
     "W0101 unreachable no-unreachable UnreachableCode UNREACHABLE_CODE unreachable_code dead_code CS0162"},
    {"import-cycle", "R0401 cyclic-import no-cycle"},
    {"bare-except", "E722 W0702 bare-except"},
    {"mutable-default", "B006 W0102 dangerous-default-value"},
    {"return-in-finally", "B012 W0150 lost-exception no-unsafe-finally EnsureReturn finally"},
    {"empty-catch", "no-empty EmptyCatchBlock SuppressedException"},
    {"dynamic-eval", "S307 B307 B102 W0122 W0123 eval-used exec-used no-eval no-new-func noGlobalEval Eval"},
    {"sql-from-string", "S608 B608 G201 G202 CA2100"},
    {"shell-from-string", "S602 S605 B602 B605 G204"},
    {"unverified-tls", "S501 B501 G402"},
    {"debugger-left", "T100 W1515 forgotten-debug-statement no-debugger noDebugger Debugger"},
    {"focused-test", "no-focused-tests no-only-tests no-exclusive-tests noFocusedTests Focus"},
    {"string-identity", "F632 R0123 literal-comparison StringEquality"},
    {"nan-comparison", "use-isnan PLW0177"},
};

static bool names_any(Str text, const char *names) {
    for (size_t start = 0, end = 0; start < text.size; start = ++end) {
        while (end < text.size && (is_word_byte(text.data[end]) || text.data[end] == '-'))
            end++;
        if (end > start && str_in(str_slice(text, start, end), names))
            return true;
    }
    return false;
}

Str foreign_checks_translate(Str text, Arena *arena) {
    Buffer rules = {.arena = arena};
    for (size_t i = 0; i < COUNT(checks); i++)
        if (names_any(text, checks[i].names))
            buffer_printf(&rules, "%s%s", rules.size ? " " : "", checks[i].rules);
    return buffer_str(&rules);
}

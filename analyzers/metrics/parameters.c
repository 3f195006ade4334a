/* How many parameters a function has, and how many of them its author makes every caller pass. */
#include "analyzers/analyzer.h"
#include "base/hash.h"
#include "base/map.h"

static bool makes_optional(const Outline *outline, size_t token) {
    Str text = outline_token_text(outline, token);
    bool starts_entry = str_in(outline_token_text(outline, token - 1), "( ,");
    return str_in(text, "= ?:") || (str_is(text, "?") && outline_token_is(outline, token + 1, ':')) ||
           (starts_entry && str_in(text, "* ** ...") && !outline_token_is(outline, token + 1, ','));
}

static uint32_t count_optional(const Outline *outline, Span signature) {
    uint32_t count = 0;
    size_t first = outline_token_at(outline, signature.start), end = outline_token_at(outline, signature.end);
    int depth = !outline_token_is(outline, first, '(');
    for (size_t at = first; at < end; at++) {
        depth += outline_bracket_step(outline, at);
        count += depth == 1 && makes_optional(outline, at);
    }
    return count;
}

/* It overrides something, or a decorator hands it to a framework. */
static bool is_marked(const Outline *outline, const OutlineFunction *function) {
    for (size_t at = outline_token_at(outline, function->span.start),
                end = outline_token_at(outline, function->name_offset);
         at < end; at++)
        if (str_is(outline_token_text(outline, at), "override") ||
            (outline_token_is(outline, at, '@') &&
             !str_in(outline_token_text(outline, at + 1),
                     "staticmethod classmethod Deprecated SuppressWarnings JvmStatic Nullable")))
            return true;
    return str_in(outline_token_text(outline, outline_token_at(outline, function->signature.end)),
                  "override final");
}

/* A function that is stored in a table of callbacks has the signature that the table asks for. */
static Map find_callbacks(const Outline *outline, Arena *arena) {
    Map names = {.arena = arena};
    for (size_t i = 1; i < outline->tokens.count; i++)
        if (outline->tokens.items[i].kind == TOKEN_VARIABLE && outline_token_is(outline, i - 1, '=') &&
            str_in(outline_token_text(outline, i + 1), ", ; }"))
            *map_at(&names, outline->tokens.items[i].hash) = 1;
    return names;
}

static void measure(Facts *facts, const Outline *outline, Arena *arena) {
    enum { FEW = 4 };
    Map callbacks = {0};
    for (size_t i = 0; i < outline->functions.count; i++) {
        const OutlineFunction *source = &outline->functions.items[i];
        FunctionFacts *function = &facts->functions.items[i];
        function->parameters = source->parameters;
        if (source->parameters > FEW && !callbacks.arena)
            callbacks = find_callbacks(outline, arena);
        if (source->parameters == 0 || is_marked(outline, source) ||
            (source->parameters > FEW && map_get(&callbacks, (uint32_t)hash_str(source->name))))
            continue;
        function->required_parameters =
            source->parameters -
            (uint32_t)min_size(source->parameters,
                               source->spared_parameters + count_optional(outline, source->signature));
    }
}

const Analyzer analyzer_parameters = {.measure = measure};

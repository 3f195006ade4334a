#include "rules/bugs/signatures.h"

enum { MOST_PARAMETERS = 64 };

static bool is_decorated(const Inspection *inspection, const Term *function) {
    return is_in(inspection, "python") && function->parent->kind == TERM_GROUP &&
           function->parent != inspection->code->top;
}

static void add_parameter(Buffer *text, const Inspection *inspection, const Term *parameter) {
    const Term *name = parameter->kind == TERM_DECLARE ? term_first(parameter) : parameter;
    Str own = text_of(inspection, name);
    if (name->kind == TERM_SPREAD)
        own = str_of(str_starts(own, "**") ? "**" : "*=");
    else if (name->kind != TERM_NAME && name->kind != TERM_WORD)
        own = str_of("options");
    bool is_optional = term_part(parameter, AS_VALUE) != no_term ||
                       str_starts(str_from(inspection->code->outline->text, name->span.end), "?");
    if (!str_is(own, "this"))
        buffer_printf(text, "%s%.*s%s", text->size ? " " : "", STR_ARG(own), is_optional ? "=" : "");
}

const char *signature_text(const Inspection *inspection, const Term *function) {
    Buffer text = {.arena = inspection->arena};
    if (is_decorated(inspection, function) || term_count(function, AS_PARAMETER) > MOST_PARAMETERS)
        return NULL;
    for (const Term *parameter = function->first; parameter; parameter = parameter->next)
        if (parameter->slot == AS_PARAMETER)
            add_parameter(&text, inspection, parameter);
    return buffer_str(&text).data;
}

const char *arguments_text(const Inspection *inspection, const Term *call) {
    Buffer text = {.arena = inspection->arena};
    for (const Term *argument = term_first(call)->next; argument; argument = argument->next) {
        if (argument->kind == TERM_SPREAD)
            return NULL;
        buffer_printf(
            &text, "%s%.*s", text.size ? " " : "",
            STR_ARG(argument->kind == TERM_PAIR ? text_of(inspection, argument->first) : str_of("-")));
    }
    return buffer_str(&text).data;
}

static bool has_word(Str words, Str wanted) {
    for (Str word; str_split(&words, ' ', &word);)
        if (str_equal(str_ends(word, "=") ? str_slice(word, 0, word.size - 1) : word, wanted))
            return true;
    return false;
}

static const char *stray_keyword(Str signature, Str arguments, Arena *arena) {
    for (Str word; !has_word(signature, str_of("**")) && str_split(&arguments, ' ', &word);)
        if (!str_is(word, "-") && !has_word(signature, word))
            return arena_printf(arena, "has no parameter %.*s", STR_ARG(word));
    return NULL;
}

static size_t count_positional(Str arguments) {
    size_t count = 0;
    for (Str word; str_split(&arguments, ' ', &word);)
        count += str_is(word, "-");
    return count;
}

const char *signature_misfit(Str signature, Str arguments, Arena *arena) {
    size_t given = count_positional(arguments), taken = 0;
    bool takes_positions = true;
    for (Str rest = signature, word; str_split(&rest, ' ', &word);) {
        taken = str_is(word, "*=") ? given : taken;
        takes_positions &= word.data[0] != '*';
        if (is_among(word.data[0], "*/"))
            continue;
        if (takes_positions && taken < given)
            taken++;
        else if (!str_ends(word, "=") && !has_word(arguments, word))
            return arena_printf(arena, "needs the argument %.*s", STR_ARG(word));
    }
    if (taken < given)
        return arena_printf(arena, "takes %zu positional argument%s, and is given %zu", taken,
                            taken == 1 ? "" : "s", given);
    return stray_keyword(signature, arguments, arena);
}

bool is_plain_coroutine(const Inspection *inspection, const Term *function) {
    return (function->flags & TERM_IS_ASYNC) && !is_decorated(inspection, function) &&
           !str_contains(text_of(inspection, function), "yield");
}

static bool treats_as_value(const Inspection *inspection, const Term *value) {
    const Term *user = value->parent;
    if (user->kind == TERM_MEMBER)
        return !str_in(name_of(inspection, user), "then catch finally close send throw") &&
               !str_starts(name_of(inspection, user), "_") && user->slot != AS_TARGET;
    return user->kind == TERM_INDEX ||
           (value->kind == TERM_CALL &&
            (value->slot == AS_CONDITION || user->op == OP_NOT || term_is_comparison(user)));
}

const Term *use_as_value(const Inspection *inspection, const Term *call) {
    if (treats_as_value(inspection, call) ||
        (call->parent->kind == TERM_STATEMENT && is_in(inspection, "python")))
        return call;
    const Variable *variable = call->slot == AS_VALUE ? term_part(call->parent, AS_TARGET)->variable : NULL;
    bool is_kept =
        variable && call->parent->kind != TERM_LOOP && variable->writes == 1 && variable->mentions.count > 1;
    return is_kept && treats_as_value(inspection, variable->mentions.items[1]) ? variable->mentions.items[1]
                                                                               : NULL;
}

bool is_expected_to_fail(const Term *call) {
    const Term *block = call->parent->parent;
    return block->first == block->last &&
           (block->parent->kind == TERM_WITH || block->parent->kind == TERM_TRY);
}

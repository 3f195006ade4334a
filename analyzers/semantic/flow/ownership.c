#include "analyzers/semantic/flow/ownership.h"

#include "analyzers/semantic/scopes.h"
#include "analyzers/semantic/words.h"

const Term *call_given(const Term *name) {
    const Term *value = name;
    while (term_is(value->parent, TERM_UNARY, OP_CAST) || term_is(value->parent, TERM_UNARY, OP_BIT_AND))
        value = value->parent;
    return value->slot == AS_ARGUMENT ? value->parent : no_term;
}

const Term *call_filling(const Term *name) {
    if (name->slot != AS_TARGET)
        return term_is(name->parent, TERM_UNARY, OP_BIT_AND) ? call_given(name) : no_term;
    const Term *value = term_without_casts(term_part(name->parent, AS_VALUE));
    return value->kind == TERM_CALL ? value : no_term;
}

/* `file.Close()`, `response.Body.Close()` or `cancel()`. */
static bool releases_itself(const Code *code, const Term *name) {
    if (name->slot == AS_CALLEE)
        return name_has_word(term_text(code, name), "cancel");
    const Term *method = name->parent;
    if (str_is(term_name(code, method), "Body"))
        method = method->parent;
    return name->slot == AS_OBJECT && method->slot == AS_CALLEE &&
           str_in(term_name(code, method), "Close close Dispose Stop");
}

bool is_release(Callees *callees, const Term *name) {
    if (!(callees->code->dialect & DIALECT_HAS_MACROS))
        return releases_itself(callees->code, name);
    const Term *call = call_given(name);
    if (call == no_term || !(callee_traits(callees, call) & CALLEE_RELEASES))
        return false;
    /* With more arguments, `put` and `delete` change a container. */
    size_t count = term_count(call, AS_ARGUMENT);
    return count == 1 ||
           (count == 2 && !name_has_word(term_name(callees->code, call), "put delete close cleanup") &&
            term_find(call->last, name));
}

const Term *find_release(Callees *callees, const Variable *variable, Span span) {
    for (size_t i = 0; i < variable->mentions.count; i++) {
        const Term *name = variable->mentions.items[i];
        if (span_holds(span, name->span.start) && is_release(callees, name))
            return name;
    }
    return NULL;
}

static const Term *write_before(const Term *name) {
    for (size_t i = mentions_before(name->variable, name->span.start); i-- > 0;) {
        const Term *earlier = name->variable->mentions.items[i];
        if ((earlier->flags & TERM_IS_WRITTEN) || term_is(earlier->parent, TERM_UNARY, OP_BIT_AND))
            return earlier;
    }
    return no_term;
}

/* What is only passed on among other things, or looked into, is taken to be there. */
static bool is_judged(const Code *code, const Term *name) {
    const Term *call = call_given(name);
    return name->slot != AS_OBJECT && !(name->flags & TERM_IS_WRITTEN) &&
           (term_count(call, AS_ARGUMENT) <= 1 || str_in(term_name(code, call), "Is As"));
}

/* Whether the test reads what the acquiring expression was the last to set: the resource, or a status. */
static bool reads_outcome(const Code *code, const Term *test, const Term *acquisition,
                          const Variable *resource) {
    const Term *status = term_part(acquisition, AS_TARGET);
    if (status->kind != TERM_NAME && term_find(test, status))
        return true;
    for (const Term *term = test; term; term = term_following(term, test)) {
        if (!term->variable && name_has_word(term_name(code, term), "errno"))
            return true;
        if (term->variable && is_judged(code, term) &&
            (term->variable == resource || span_holds(acquisition->span, write_before(term)->span.start)))
            return true;
    }
    return false;
}

/* The whole assignment or test that the acquisition is part of. */
static const Term *expression_around(const Term *name) {
    const Term *term = name;
    while (term->parent->kind < TERM_BLOCK && term->parent != no_term)
        term = term->parent;
    return term;
}

bool may_follow_failure(const Code *code, const Term *jump, const Term *name) {
    const Term *acquisition = expression_around(name);
    for (const Term *choice = jump->parent;
         choice->span.end > name->span.start && choice->kind != TERM_FUNCTION; choice = choice->parent) {
        const Term *test = term_part(choice, choice->kind == TERM_SWITCH ? AS_VALUE : AS_CONDITION);
        bool is_later = test->span.start >= acquisition->span.end;
        if (test == acquisition || (is_later && reads_outcome(code, test, acquisition, name->variable)))
            return true;
    }
    return false;
}

bool value_goes_on(const Term *name) {
    return name->parent->slot == AS_VALUE || name->parent->slot == AS_ARGUMENT ||
           name->parent->parent->kind == TERM_RETURN;
}

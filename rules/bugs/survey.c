#include "rules/bugs/survey.h"

#include "model/embedding.h"

static const Term *name_term(const Term *function) {
    const Term *name = term_part(function, AS_NAME);
    return name != no_term ? name : term_part(function, AS_KEY);
}

static void note_function(Survey *survey, const Term *function, Arena *arena) {
    size_t index = map_index(&survey->function_at, name_term(function)->hash, survey->functions.count);
    if (index == survey->functions.count)
        array_push(arena, survey->functions, function);
    else
        survey->functions.items[index] = no_term;
}

static const Survey *survey_of(const Inspection *inspection) {
    Survey *survey = inspection->survey;
    if (survey->is_made)
        return survey;
    survey->is_made = true;
    survey->function_at = survey->locals = survey->free_uses = (Map){.arena = inspection->arena};
    bool has_macros = inspection->code->dialect & DIALECT_HAS_MACROS;
    for (const Term *top = inspection->code->top, *term = top; term;
         term = has_macros && term != top ? term_after(term, top) : term_following(term, top)) {
        if (term->kind == TERM_FUNCTION && name_term(term) != no_term)
            note_function(survey, term, inspection->arena);
        if (term->kind == TERM_NAME && !term->variable)
            ++*map_at(&survey->free_uses, term->hash);
        else if (term->kind == TERM_NAME && term->variable->declaration == term)
            *map_at(&survey->locals, term->hash) = 1;
    }
    return survey;
}

const Term *survey_function(const Inspection *inspection, uint32_t name) {
    const Survey *survey = survey_of(inspection);
    uint32_t position = map_get(&survey->function_at, name);
    return position ? survey->functions.items[position - 1] : no_term;
}

bool survey_has_local(const Inspection *inspection, uint32_t name) {
    return map_get(&survey_of(inspection)->locals, name);
}

uint32_t survey_free_uses(const Inspection *inspection, uint32_t name) {
    return map_get(&survey_of(inspection)->free_uses, name);
}

static bool has_any(Str text, const char *const *signs) {
    while (*signs && !str_contains(text, *signs))
        signs++;
    return *signs != NULL;
}

static bool find_openness(const Inspection *inspection) {
    static const char *const python[] = {"globals()[",
                                         "globals().",
                                         "= globals()",
                                         "locals()[",
                                         "locals().update",
                                         "vars()[",
                                         "vars().update",
                                         " exec(",
                                         "\nexec(",
                                         "\nexec ",
                                         "execfile(",
                                         "__builtins__",
                                         "__name__]",
                                         "_convert_(",
                                         "global_enum",
                                         "F821",
                                         NULL};
    static const char *const javascript[] = {"/* global", "/*global", "eslint-env", "no-undef", NULL};
    const Outline *outline = inspection->code->outline;
    if (outline->errors.count || (outline->embedding && outline->embedding->is_open) ||
        (inspection->code->top->flags & TERM_IS_CUT))
        return true;
    if (!is_in(inspection, "python"))
        return has_any(outline->text, javascript);
    for (size_t i = 0; i < outline->imports.count; i++)
        if (str_ends(outline->imports.items[i].target, "*"))
            return true;
    return has_any(outline->text, python);
}

bool survey_is_open(const Inspection *inspection) {
    if (!inspection->survey->openness)
        inspection->survey->openness = 1 + find_openness(inspection);
    return inspection->survey->openness == 2;
}

static bool is_own_object(const Inspection *inspection, const Term *object) {
    return object->kind == TERM_NAME && str_in(text_of(inspection, object), "self this $this");
}

static const Term *function_declared_as(const Variable *variable) {
    const Term *name = variable->declaration;
    return variable->writes == 1 && name->slot == AS_NAME && name->parent->kind == TERM_FUNCTION
               ? name->parent
               : no_term;
}

/* JavaScript's `this.f` is not the file's `function f`. */
static bool is_method_beside(const Term *function, const Term *call) {
    const Term *class = term_enclosing(function, TERM_CLASS);
    return (class != no_term || term_part(function, AS_KEY) != no_term) &&
           class == term_enclosing(call, TERM_CLASS);
}

const Term *survey_callee(const Inspection *inspection, const Term *call) {
    const Term *callee = term_part(call, AS_CALLEE);
    if (callee->variable)
        return function_declared_as(callee->variable);
    if (callee->kind == TERM_MEMBER && !is_own_object(inspection, callee->first))
        return no_term;
    const Term *function =
        survey_function(inspection, (callee->kind == TERM_MEMBER ? callee->last : callee)->hash);
    bool is_method_call = callee->kind == TERM_MEMBER || is_in(inspection, "java csharp");
    return !is_method_call || is_method_beside(function, call) ? function : no_term;
}

Callees *survey_callees(const Inspection *inspection) {
    return &inspection->survey->callees;
}

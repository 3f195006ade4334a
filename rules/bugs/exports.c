#include "base/hash.h"
#include "rules/bugs/interface.h"
#include "rules/bugs/signatures.h"

/* The function that a variable is for its whole life, or `no_term`. */
static const Term *function_in(const Variable *variable) {
    if (!variable || variable->writes != 1 || variable->is_shared)
        return no_term;
    const Term *definition = variable->declaration->parent;
    definition = definition->kind == TERM_DECLARE ? term_part(definition, AS_VALUE) : definition;
    return definition->kind == TERM_FUNCTION ? definition : no_term;
}

static void add(const Inspection *inspection, Str name, uint32_t offset, const Term *function) {
    const char *signature = function->kind == TERM_FUNCTION ? signature_text(inspection, function) : NULL;
    ExportFacts entry = {(uint32_t)hash_str(name), outline_line(inspection->code->outline, offset),
                         signature ? facts_add_text(inspection->facts, str_of(signature), inspection->arena)
                                   : 0,
                         is_plain_coroutine(inspection, function)};
    array_push(inspection->arena, inspection->facts->exports, entry);
}

static void add_declared(const Inspection *inspection, const Term *within) {
    const Term *top = inspection->code->top;
    for (const Term *term = within; term; term = term_following(term, within))
        if (term->variable && term->variable->declaration == term && term->variable->scope == top)
            add(inspection, text_of(inspection, term), term->span.start, function_in(term->variable));
}

static const Term *function_named(const Term *value) {
    return value->kind == TERM_NAME ? function_in(value->variable) : value;
}

/* The names in `export {a, b as c}`. Returns the token after them. */
static size_t add_listed(const Inspection *inspection, size_t at) {
    const Outline *outline = inspection->code->outline;
    for (; at + 1 < outline->tokens.count && !outline_token_is(outline, at, '}'); at++)
        if (str_in(outline_token_text(outline, at + 1), ", }"))
            add(inspection, outline_token_text(outline, at), outline->tokens.items[at].span.start, no_term);
    return at;
}

/* What has no terms: types and lists. False if the statement passes on names that it does not spell. */
static bool add_spelt(const Inspection *inspection, const Term *statement) {
    const Outline *outline = inspection->code->outline;
    size_t at = outline_token_at(outline, statement->span.start) + 1;
    if (str_is(outline_token_text(outline, at), "default")) {
        add(inspection, str_of("default"), statement->span.start, function_named(term_first(statement)));
        return true;
    }
    while (str_in(outline_token_text(outline, at),
                  "declare abstract const let var async function class type interface enum namespace module"))
        at++;
    if (outline_token_is(outline, at, '{'))
        add_listed(inspection, at + 1);
    else
        add(inspection, outline_token_text(outline, at), statement->span.start, no_term);
    return !str_in(outline_token_text(outline, at), "* =");
}

/* False if the module's value is something whose members do not show. */
static bool add_assigned(const Inspection *inspection, const Term *assignment) {
    const Term *target = term_first(assignment), *value = term_last(assignment);
    if (target->kind == TERM_MEMBER && str_in(text_of(inspection, target->first), "exports module.exports"))
        add(inspection, name_of(inspection, target), target->span.start, function_named(value));
    if (!str_in(text_of(inspection, target), "exports module.exports"))
        return true;
    bool is_plain = value->kind == TERM_MAP;
    for (const Term *entry = is_plain ? value->first : NULL; entry; entry = entry->next) {
        const Term *key = entry->kind == TERM_NAME ? entry : term_part(entry, AS_KEY);
        is_plain &= key->kind == TERM_NAME || key->kind == TERM_WORD;
        add(inspection, text_of(inspection, key), entry->span.start,
            function_named(entry->kind == TERM_PAIR ? entry->last : entry));
    }
    return is_plain;
}

static bool record_javascript(const Inspection *inspection) {
    bool has_all = inspection->code->outline->errors.count == 0 && !inspection->code->outline->embedding;
    for (const Term *statement = inspection->code->top->first; statement; statement = statement->next) {
        if (statement->kind == TERM_GROUP && str_starts(text_of(inspection, statement), "export")) {
            add_declared(inspection, statement);
            has_all &= add_spelt(inspection, statement);
        } else if (term_first(statement)->kind == TERM_ASSIGN) {
            has_all &= add_assigned(inspection, statement->first);
        } else {
            has_all &=
                statement->kind == TERM_FUNCTION || !str_contains(text_of(inspection, statement), "exports");
        }
    }
    return has_all;
}

void exports_record(const Inspection *inspection) {
    if (!is_in(inspection, "python")) {
        inspection->facts->file.has_all_exports = record_javascript(inspection);
        return;
    }
    add_declared(inspection, inspection->code->top);
    inspection->facts->file.has_all_exports =
        !survey_is_open(inspection) && !str_contains(inspection->code->outline->text, "\ndef __getattr__");
}

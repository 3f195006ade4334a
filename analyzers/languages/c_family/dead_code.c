#include "analyzers/languages/c_family/dead_code.h"

#include "analyzers/syntax/flow.h"

/* A macro may be a loop around the exit, or a label after it. */
static bool involves_macro(const Skeleton *skeleton, DeadCode dead) {
    size_t before = count_at_most(skeleton->macros.items, skeleton->macros.count, dead.span.start);
    return before > 0 && skeleton->macros.items[before - 1] >= dead.cause.start;
}

/* An operand is written when it ends, so the statement starts after what the text before it stands for. */
static const CToken *first_token(const Skeleton *skeleton, DeadCode dead) {
    const CToken *token = skeleton_origin(skeleton, dead.span.start),
                 *floor = skeleton_origin(skeleton, dead.cause.end - 1);
    if (skeleton->text.data[dead.span.start] != '_' && skeleton->text.data[dead.span.start] != '(')
        return token;
    while (floor < token && !c_is_one_of(floor->kind, ";}"))
        floor++;
    while (floor < token && c_is_one_of(floor->kind, ";}"))
        floor++;
    return floor;
}

/* A declaration does nothing where it stands, and a macro in capitals may hold a label or a remark. */
static bool may_be_harmless(const CSource *source, const CToken *first, bool follows_jump) {
    Str word = str_slice(source->text, first->span.start, first->span.end);
    if (source->branches.items[first->branch].is_disabled || str_is_shouted(word) ||
        str_is(word, "unreachable"))
        return true;
    return first->kind == C_SPECIFIER || first->kind == C_TYPEDEF ||
           (follows_jump && first->kind >= C_TYPE && first->kind <= C_ENUM);
}

void c_take_dead_code(Outline *outline, const Skeleton *skeleton, const Syntax *syntax, Arena *arena) {
    DeadCodeList found = {0};
    flow_collect(&found, syntax, skeleton->arena);
    for (size_t i = 0; i < found.count; i++) {
        DeadCode dead = found.items[i];
        const CToken *first = first_token(skeleton, dead),
                     *cause = skeleton_origin(skeleton, dead.cause.start);
        if (involves_macro(skeleton, dead) || first <= cause ||
            may_be_harmless(skeleton->source, first, cause->kind == C_GOTO))
            continue;
        uint32_t end =
            (uint32_t)max_size(skeleton_origin(skeleton, dead.span.end - 1)->span.end, first->span.end);
        array_push(arena, outline->dead_code, (DeadCode){{first->span.start, end}, cause->span});
    }
}

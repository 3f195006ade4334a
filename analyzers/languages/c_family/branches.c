/* The branches of an `#if` that each hold whole statements or declarations are read one after
 * another. Otherwise only one can be read at a time: the first is primary, and each of the others
 * is an alternative to it. */
#include "analyzers/languages/c_family/lexer.h"

static bool is_whole(const CSource *source, const CBranch *branch, int open_brackets) {
    if (branch->begin == branch->end)
        return true;
    int before = c_source_kind(source, (size_t)source->branches.items[branch->first].begin - 1);
    int first = c_source_kind(source, branch->begin);
    return open_brackets == 0 && (before == C_NONE || c_is_one_of(before, ";{}:")) && first != C_ELSE &&
           first != '}' && c_is_one_of(c_source_kind(source, branch->end - 1), ";}");
}

/* Marks the alternatives of the `#if` that starts with `first`. Returns the branch that is read first. */
static uint32_t choose(CSource *source, uint32_t first, const int *open_brackets) {
    CBranch *branches = source->branches.items;
    bool all_whole = true;
    for (uint32_t i = first; i; i = branches[i].next)
        all_whole &= is_whole(source, &branches[i], open_brackets[i]);
    uint32_t primary = first;
    while (primary && branches[primary].is_disabled)
        primary = branches[primary].next;
    for (uint32_t i = first; i && !all_whole; i = branches[i].next) {
        if (i != primary) {
            branches[i].reading = i;
            branches[i].primary = primary;
        }
    }
    return primary;
}

static int bracket_step(int kind) {
    return (kind == '{' || kind == '(' || kind == '[') - (kind == '}' || kind == ')' || kind == ']');
}

void c_choose_branches(CSource *source, Arena *arena) {
    CBranch *branches = source->branches.items;
    int *open_brackets = arena_new(arena, int, source->branches.count);
    for (size_t i = 0; i < source->tokens.count; i++)
        open_brackets[source->tokens.items[i].branch] += bracket_step(source->tokens.items[i].kind);
    /* Backwards, so that an inner `#if` is settled before the branch that holds it. */
    for (uint32_t i = (uint32_t)source->branches.count - 1; i > 0; i--) {
        uint32_t primary = branches[i].first == i ? choose(source, i, open_brackets) : 0;
        if (primary)
            open_brackets[branches[i].parent] += open_brackets[primary];
    }
    for (size_t i = 1; i < source->branches.count; i++)
        if (!branches[i].reading)
            branches[i].reading = branches[branches[i].parent].reading;
}

#include "analyzers/syntax/infix.h"

#include "base/hash.h"

/* From 1; 0 for an operator that is not listed. */
static size_t level_of(const Infix *infix, Str sign) {
    size_t level = 1;
    for (Str rest = str_of(infix->precedence), word; str_split(&rest, ' ', &word); level += str_is(word, ","))
        if (str_equal(word, sign))
            return level;
    return 0;
}

static Term *as_opaque(const Infix *infix) {
    Term *whole = term_new(infix->code, TERM_OPAQUE, OP_NONE, infix->span);
    whole->flags |= TERM_HAS_EFFECT;
    for (const InfixPart *part = infix->parts.items; part != array_end(infix->parts); part++) {
        whole->hash = (uint32_t)hash_mix(whole->hash, hash_str(part->sign));
        term_adopt(whole, part->operand, AS_PART);
    }
    return whole;
}

static void join(const Infix *infix, InfixPart *left, InfixPart right) {
    left->span.end = right.span.end;
    Term *both = term_new(infix->code, TERM_BINARY, operator_spelt(right.sign), left->span);
    both->hash = (uint32_t)hash_mix(both->hash, hash_str(right.sign));
    term_adopt(both, left->operand, AS_PART);
    term_adopt(both, right.operand, AS_PART);
    left->operand = both;
}

Term *infix_group(Infix *infix) {
    InfixPart *parts = infix->parts.items;
    for (size_t i = 1; i < infix->parts.count; i++)
        infix->is_unclear |= !level_of(infix, parts[i].sign);
    if (infix->is_unclear)
        return as_opaque(infix);
    size_t top = 0;
    for (size_t i = 1; i <= infix->parts.count; i++) {
        size_t level = i < infix->parts.count ? level_of(infix, parts[i].sign) : 0;
        for (; top > 0 && level_of(infix, parts[top].sign) >= level; top--)
            join(infix, &parts[top - 1], parts[top]);
        if (level)
            parts[++top] = parts[i];
    }
    return parts[0].operand;
}

#include "analyzers/syntax/infix.h"
#include "analyzers/syntax/lowering_table.h"
#include "base/hash.h"

/* NOLINTBEGIN(misc-no-recursion): `depth` bounds it. */

typedef struct {
    Code *code;
    const Syntax *syntax;
    LoweringTable table;
    const char *precedence;
    size_t next_import;
    unsigned depth;
} Lowerer;

static const LoweringRow *row_of(const Lowerer *lowerer, NodeId node) {
    return &lowerer->table.rows[min_size(lowerer->syntax->nodes[node].symbol, lowerer->table.count)];
}

static void stir_text(Term *term, Str text) {
    term->hash = (uint32_t)hash_mix(term->hash, hash_str(text));
}

/* The text is the original's, since a mask may have changed what the grammar saw. */
static Operator operator_in(const Lowerer *lowerer, NodeId node) {
    const Syntax *syntax = lowerer->syntax;
    NodeId token = node_first(syntax, node);
    while (token && syntax->nodes[token].is_named && row_of(lowerer, token)->kind != LOWER_OPERATOR)
        token = node_next(syntax, token);
    return operator_spelt(node_text(syntax, token));
}

static const struct {
    const char *text;
    uint16_t flags;
} marks[] = {{"?.", TERM_IS_OPTIONAL}, {"?->", TERM_IS_OPTIONAL},
             {"async", TERM_IS_ASYNC}, {"var", TERM_DECLARES | TERM_IS_HOISTED},
             {"let", TERM_DECLARES},   {"const", TERM_DECLARES},
             {":=", TERM_DECLARES}};

static void take_token(Term *term, Str text) {
    if (text.size == 1 && is_among(text.data[0], "(){}[],;:."))
        return;
    stir_text(term, text);
    for (size_t i = 0; text.size && i < COUNT(marks); i++)
        if (marks[i].text[0] == text.data[0] && str_is(text, marks[i].text))
            term->flags |= marks[i].flags;
}

static TermSlot slot_for(const LoweringRow *row, const Node *child, size_t position, TermSlot inherited) {
    if (row->by_field && row->by_field[child->field] != SLOT_UNSAID)
        return row->by_field[child->field];
    if (position < NUMBERED_CHILDREN && row->by_position[position] != SLOT_UNSAID)
        return row->by_position[position];
    return row->rest == SLOT_UNSAID ? inherited : row->rest;
}

static void lower_into(Lowerer *lowerer, Term *parent, NodeId node, TermSlot slot);

static void lower_children(Lowerer *lowerer, Term *term, NodeId node, TermSlot inherited) {
    const Syntax *syntax = lowerer->syntax;
    const LoweringRow *row = row_of(lowerer, node);
    size_t position = 0;
    for (NodeId child = node_first(syntax, node); child; child = node_next(syntax, child)) {
        if (!syntax->nodes[child].is_named) {
            take_token(term, node_text(syntax, child));
            continue;
        }
        lower_into(lowerer, term, child, slot_for(row, &syntax->nodes[child], position++, inherited));
        if (row_of(lowerer, child)->kind == LOWER_ELSE_IF)
            return;
    }
}

/* Python and PHP list the later branches beside an `elif`, where the others nest them. */
static void take_later_branches(Lowerer *lowerer, Term *branch, NodeId node) {
    const Syntax *syntax = lowerer->syntax;
    NodeId next = node_next_named(syntax, node);
    if (next)
        lower_into(lowerer, branch, next, AS_ELSE);
    branch->span.end = syntax->nodes[node_parent(syntax, node)].span.end;
}

static void take_imported_names(Lowerer *lowerer, Term *statement) {
    const Outline *outline = lowerer->code->outline;
    stir_text(statement, term_text(lowerer->code, statement));
    for (size_t *next = &lowerer->next_import;
         *next < outline->imports.count &&
         outline->imports.items[*next].statement.start < statement->span.end;
         ++*next) {
        Span name = outline->imports.items[*next].name;
        if (span_holds(statement->span, name.start) && name.end > name.start)
            term_adopt(statement, term_leaf(lowerer->code, TERM_NAME, OP_NONE, name), AS_TARGET);
    }
}

static void take_every_name(const Lowerer *lowerer, Term *pattern, NodeId node) {
    const Node *nodes = lowerer->syntax->nodes;
    stir_text(pattern, node_text(lowerer->syntax, node));
    for (NodeId inner = node; inner < nodes[node].after; inner++) {
        /* A name before a dot or a bracket is a class to match, and binds nothing. */
        if (row_of(lowerer, inner)->kind == TERM_NAME &&
            !is_among(lowerer->syntax->text.data[nodes[inner].span.end], ".(") &&
            (nodes[inner].span.start == 0 || lowerer->syntax->text.data[nodes[inner].span.start - 1] != '.'))
            term_adopt(pattern, term_leaf(lowerer->code, TERM_NAME, OP_NONE, nodes[inner].span), AS_TARGET);
    }
}

/* Some grammars put the object and the method beside the arguments. */
static void adopt_method(const Lowerer *lowerer, Term *call, Term *word) {
    Term *object = call->first;
    if (object) {
        Term *member =
            term_new(lowerer->code, TERM_MEMBER, OP_NONE, (Span){object->span.start, word->span.end});
        member->flags |= call->flags & TERM_IS_OPTIONAL;
        term_adopt(member, object, AS_OBJECT);
        term_adopt(member, word, AS_FIELD);
        call->first = call->last = NULL;
        word = member;
    }
    term_adopt(call, word, AS_CALLEE);
}

static Term *lower_leaf(const Lowerer *lowerer, const LoweringRow *row, NodeId node, TermSlot slot) {
    TermKind kind = row->kind == TERM_NAME && slot == AS_FIELD ? TERM_WORD : row->kind;
    return term_leaf(lowerer->code, kind, row->op, lowerer->syntax->nodes[node].span);
}

static TermKind kind_of(const LoweringRow *row) {
    return row->kind == LOWER_PATTERN ? TERM_DECLARE : row->kind == LOWER_ELSE_IF ? TERM_IF : row->kind;
}

static Term *start_term(const Lowerer *lowerer, const LoweringRow *row, NodeId node) {
    const Syntax *syntax = lowerer->syntax;
    TermKind kind = kind_of(row);
    bool has_operator = kind == TERM_UNARY || kind == TERM_BINARY || kind == TERM_ASSIGN;
    Term *term =
        term_new(lowerer->code, kind, has_operator && !row->op ? operator_in(lowerer, node) : row->op,
                 syntax->nodes[node].span);
    term->flags |= row->flags;
    if (kind == TERM_LITERAL || (kind == TERM_OPAQUE && !node_first(syntax, node)))
        stir_text(term, node_text(syntax, node));
    else if (kind == TERM_OPAQUE || kind == TERM_LIST)
        term->hash += syntax->nodes[node].symbol;
    return term;
}

/* Swift has no node for an empty block, nor for a list of conditions. */
static void lower_listed_if(Lowerer *lowerer, Term *term, NodeId node) {
    const Syntax *syntax = lowerer->syntax;
    NodeId first = node_next(syntax, node_first(syntax, node)), at = node_child(syntax, node, "{");
    Span span = {syntax->nodes[first].span.start, syntax->nodes[node_previous(syntax, at)].span.end};
    if (at && node_next(syntax, first) == at)
        lower_into(lowerer, term, first, AS_CONDITION);
    else if (at && span.start < span.end)
        term_adopt(term, term_leaf(lowerer->code, TERM_OPAQUE, OP_NONE, span), AS_CONDITION);
    if (term->last && term->last->kind == TERM_OPAQUE)
        term->last->flags |= TERM_HAS_EFFECT;
    for (TermSlot slot = AS_BODY; at; at = node_next(syntax, at)) {
        slot = node_is(syntax, at, "else") ? AS_ELSE : slot;
        if (syntax->nodes[at].is_named)
            lower_into(lowerer, term, at, slot);
    }
}

static Term *lower_branch(Lowerer *lowerer, const LoweringRow *row, NodeId node) {
    Term *term = start_term(lowerer, row, node);
    if (row->kind == TERM_IF && (lowerer->code->dialect & DIALECT_LISTS_CONDITIONS))
        lower_listed_if(lowerer, term, node);
    else if (row->kind == TERM_IMPORT)
        take_imported_names(lowerer, term);
    else if (row->kind == LOWER_PATTERN)
        take_every_name(lowerer, term, node);
    else
        lower_children(lowerer, term, node, AS_PART);
    /* With a pattern beside it, the condition is only the value that is matched. */
    if (row->kind == TERM_IF && node_field(lowerer->syntax, node, "pattern"))
        term->kind = TERM_OPAQUE;
    if (row->kind == LOWER_ELSE_IF)
        take_later_branches(lowerer, term, node);
    /* `a < b < c` is more than one comparison. */
    if (term->kind == TERM_BINARY && term_next(term_first(term)) != term->last)
        term->kind = TERM_OPAQUE;
    return term;
}

static void lower_through(Lowerer *lowerer, Term *parent, NodeId node, TermSlot slot) {
    const Term *before = parent->last;
    lower_children(lowerer, parent, node, slot);
    if (parent->last != before)
        parent->last->flags |= row_of(lowerer, node)->flags;
}

/* The operands and operators of `node`, and of each of its like that no bracket sets apart. */
static IndexList list_infix(const Lowerer *lowerer, NodeId node) {
    const Node *nodes = lowerer->syntax->nodes;
    IndexList parts = {0};
    for (NodeId at = node; at < nodes[node].after;) {
        bool is_part = row_of(lowerer, at)->kind != LOWER_INFIX;
        if (is_part)
            array_push(lowerer->code->arena, parts, at);
        at = is_part ? nodes[at].after : at + 1;
    }
    return parts;
}

static Term *lower_operand(Lowerer *lowerer, NodeId node) {
    Term *holder = term_new(lowerer->code, TERM_OPAQUE, OP_NONE, lowerer->syntax->nodes[node].span);
    lower_into(lowerer, holder, node, AS_PART);
    stir_text(holder, node_text(lowerer->syntax, node));
    return holder->first && holder->first == holder->last ? holder->first : holder;
}

/* A call or a member after it belongs to its last operand, whatever the grammar says. */
static Term *lower_infix(Lowerer *lowerer, NodeId node, TermSlot slot) {
    const Syntax *syntax = lowerer->syntax;
    IndexList parts = list_infix(lowerer, node);
    Infix infix = {lowerer->code, lowerer->precedence, syntax->nodes[node].span,
                   .is_unclear = (slot == AS_CALLEE || slot == AS_OBJECT) &&
                                 !node_is(syntax, node_previous(syntax, node), "(")};
    for (size_t i = 0; i < parts.count; i += 2)
        array_push(lowerer->code->arena, infix.parts,
                   (InfixPart){lower_operand(lowerer, parts.items[i]), syntax->nodes[parts.items[i]].span,
                               node_text(syntax, i ? parts.items[i - 1] : NO_NODE)});
    infix.is_unclear |= parts.count % 2 == 0;
    return infix_group(&infix);
}

static void lower_term(Lowerer *lowerer, Term *parent, NodeId node, TermSlot slot) {
    const LoweringRow *row = row_of(lowerer, node);
    bool is_leaf = row->kind == TERM_NAME || row->kind == TERM_WORD;
    Term *term = is_leaf ? lower_leaf(lowerer, row, node, slot) : lower_branch(lowerer, row, node);
    if (parent->kind == TERM_CALL && slot == AS_FIELD)
        adopt_method(lowerer, parent, term);
    else
        term_adopt(parent, term, slot);
}

static void lower_into(Lowerer *lowerer, Term *parent, NodeId node, TermSlot slot) {
    const LoweringRow *row = row_of(lowerer, node);
    if (slot == AS_NOTHING || row->kind == LOWER_AWAY || row->kind == LOWER_OPERATOR) {
        stir_text(parent, node_text(lowerer->syntax, node));
        parent->flags |= row->kind == LOWER_AWAY ? row->flags : 0;
        return;
    }
    if (++lowerer->depth > TERM_DEPTH_LIMIT) {
        parent->flags |= TERM_INHERITED;
        stir_text(parent, node_text(lowerer->syntax, node));
    } else if (row->kind == LOWER_THROUGH) {
        lower_through(lowerer, parent, node, slot);
    } else if (row->kind == LOWER_INFIX) {
        term_adopt(parent, lower_infix(lowerer, node, slot), slot);
    } else {
        lower_term(lowerer, parent, node, slot);
    }
    lowerer->depth--;
}

/* NOLINTEND(misc-no-recursion) */

void lowering_apply(const Lowering *lowering, Outline *outline, const Syntax *syntax, Arena *arena) {
    if (outline->text.size > CODE_SIZE_LIMIT)
        return;
    Code *code = outline->code =
        arena_copy(arena, &(Code){outline, lowering->dialect, NULL, arena}, sizeof(Code));
    Lowerer lowerer = {code, syntax, lowering_table(lowering, syntax->grammar), lowering->precedence};
    code->top = term_new(code, TERM_GROUP, OP_NONE, syntax->nodes[ROOT_NODE].span);
    lower_children(&lowerer, code->top, ROOT_NODE, AS_PART);
}

/* LCOM4 (Hitz and Montazeri): methods are linked by the members that they use, each other included. */
#include "analyzers/structure/classes/class.h"
#include "analyzers/structure/mentions.h"
#include "base/buffer.h"

enum { GROUPS_NAMED = 4, METHODS_NAMED = 3 };

/* A field or a method, by name. Overloads are one. */
typedef struct {
    uint32_t leader; /* in a union-find forest */
    Str method;      /* empty for a field */
    bool does_work;  /* a method that is more than an accessor */
    bool is_counted;
    /* In a group's leader: */
    IndexList methods;
    bool has_work, has_field;
} Member;

typedef struct {
    const Outline *outline;
    Map positions, declared; /* `declared`: the names in the class's body, outside its methods */
    Array(Member) members;
    bool is_one; /* a method passes the whole object on, and so may use any part */
    Arena *arena;
} MemberGraph;

static uint32_t member_named(MemberGraph *graph, Str name) {
    size_t index = map_index(&graph->positions, mention_key(graph->outline, name), graph->members.count);
    if (index >= graph->members.count)
        array_push(graph->arena, graph->members, (Member){.leader = (uint32_t)index});
    return (uint32_t)index;
}

static uint32_t leader_of(MemberGraph *graph, uint32_t index) {
    Member *members = graph->members.items;
    while (members[index].leader != index)
        index = members[index].leader = members[members[index].leader].leader;
    return index;
}

static bool is_receiver(const Outline *outline, const OutlineFunction *method, size_t token) {
    Str text = outline_token_text(outline, token);
    return str_in(text, "self this $this") ||
           (text.size && str_equal(text, outline_text(outline, method->receiver)));
}

static bool is_access(const Outline *outline, size_t token) {
    return str_in(outline_token_text(outline, token), ". -> ?. ?-> &. ::");
}

static bool hands_itself_on(const Outline *outline, const OutlineFunction *method, size_t token) {
    return outline->tokens.items[token].span.start >= method->signature.end &&
           is_receiver(outline, method, token) && !is_access(outline, token + 1) &&
           !is_access(outline, token - 1);
}

static bool uses_member(const MemberGraph *graph, const OutlineFunction *method, size_t token) {
    const Outline *outline = graph->outline;
    const Token *own = &outline->tokens.items[token];
    if (own->span.start < method->signature.end || own->kind >= TOKEN_LITERAL)
        return false;
    if (is_access(outline, token - 1))
        return is_receiver(outline, method, token - 2);

    bool has_sigil = own->kind == TOKEN_NAME && outline->text.data[own->span.start] == '@';
    bool is_call = outline_token_is(outline, token + 1, '(') && own->kind == TOKEN_VARIABLE;
    return has_sigil ||
           ((outline->naming & NAMING_IMPLIES_THIS) && (is_call || map_get(&graph->declared, own->hash)));
}

/* A constructor touches every field, a static method belongs to no object, and every class compares and
 * prints itself. */
static bool takes_part(const Outline *outline, const OutlineFunction *method, Str class_name) {
    for (uint32_t at = outline_token_at(outline, method->span.start),
                  end = outline_token_at(outline, method->name_offset);
         at < end; at++)
        if (str_is(outline_token_text(outline, at), "static"))
            return false;
    return !str_equal(method->name, class_name) && !str_starts(method->name, "~") &&
           !str_in(
               method->name,
               "__init__ __new__ __post_init__ __del__ constructor init initialize __construct __destruct <anonymous>") &&
           !str_in(
               method->name,
               "__eq__ __ne__ __hash__ __repr__ __str__ __lt__ __le__ __gt__ __ge__ equals hashCode toString compareTo Equals GetHashCode ToString CompareTo String __toString == eql? hash to_s inspect");
}

static bool is_accessor(const FunctionFacts *facts, Str name) {
    static const char *const prefixes[] = {"get", "set", "is", "has", "with",
                                           "Get", "Set", "Is", "Has", "With"};
    bool has_prefix = false;
    name = str_from(name, str_starts(name, "_"));
    for (size_t i = 0; i < COUNT(prefixes); i++)
        has_prefix |= str_starts(name, prefixes[i]) &&
                      (name.size == strlen(prefixes[i]) || !is_lower(name.data[strlen(prefixes[i])]));
    return has_prefix && facts->cyclomatic == 1;
}

static void link_method(MemberGraph *graph, const Facts *facts, uint32_t function, IndexList tokens) {
    const OutlineFunction *method = &graph->outline->functions.items[function];
    const Scope *scope = method->scope == NO_INDEX ? NULL : &graph->outline->scopes.items[method->scope];
    bool is_of_property = scope && !scope->is_class && method->qualifier.size == 0;
    Str name = is_of_property ? scope->name : method->name;
    uint32_t own = member_named(graph, name);
    graph->members.items[own].method = name;
    graph->members.items[own].does_work |= !is_accessor(&facts->functions.items[function], method->name);
    uint32_t first = outline_token_at(graph->outline, method->span.start),
             end = outline_token_at(graph->outline, method->span.end);
    for (size_t i = count_at_most(tokens.items, tokens.count, first);
         i < tokens.count && tokens.items[i] < end; i++) {
        graph->is_one |= hands_itself_on(graph->outline, method, tokens.items[i]);
        if (!uses_member(graph, method, tokens.items[i]))
            continue;
        uint32_t used =
            leader_of(graph, member_named(graph, outline_token_text(graph->outline, tokens.items[i])));
        graph->members.items[used].leader = leader_of(graph, own);
    }
}

static void list_declared(MemberGraph *graph, const Class *class) {
    const Outline *outline = graph->outline;
    uint32_t outside =
        class->scopes.count ? outline->tokens.items[class->tokens.items[0]].function : NO_INDEX;
    for (size_t i = 0; i < class->tokens.count; i++) {
        uint32_t at = class->tokens.items[i];
        const Token *token = &outline->tokens.items[at];
        bool ends_declaration =
            token->kind == TOKEN_NAME && str_in(outline_token_text(outline, at + 1), "{ = ; =>");
        if (token->function == outside && (token->kind == TOKEN_VARIABLE || ends_declaration))
            *map_at(&graph->declared, token->hash) = 1;
    }
    for (size_t i = 0; i < class->methods.count; i++)
        *map_at(&graph->declared,
                mention_key(outline, outline->functions.items[class->methods.items[i]].name)) = 1;
}

static void gather_groups(MemberGraph *graph) {
    for (uint32_t i = 0; i < graph->members.count; i++) {
        Member member = graph->members.items[i], *leader = &graph->members.items[leader_of(graph, i)];
        leader->has_work |= member.does_work;
        leader->has_field |= member.method.size == 0;
        if (member.method.size)
            array_push(graph->arena, leader->methods, i);
    }
}

/* A lone method, a field's accessors, or helpers without state would make no class of their own. */
static bool could_be_class(const Member *leader) {
    return leader->methods.count >= 2 && leader->has_work && leader->has_field;
}

static void name_group(Buffer *text, const MemberGraph *graph, IndexList methods) {
    for (size_t i = 0; i < min_size(methods.count, METHODS_NAMED); i++)
        buffer_printf(text, "%s%.*s",
                      i            ? ", "
                      : text->size ? "; "
                                   : "",
                      STR_ARG(graph->members.items[methods.items[i]].method));
    if (methods.count > METHODS_NAMED)
        buffer_printf(text, " and %zu more", methods.count - METHODS_NAMED);
}

void class_measure_cohesion(ClassFacts *out, Facts *facts, const Outline *outline, const Class *class,
                            Arena *arena) {
    MemberGraph graph = {outline, {.arena = arena}, {.arena = arena}, .arena = arena};
    Buffer names = {.arena = arena};
    list_declared(&graph, class);
    for (size_t i = 0; i < class->methods.count; i++)
        if (takes_part(outline, &outline->functions.items[class->methods.items[i]],
                       str_of(facts_text(facts, out->name))))
            link_method(&graph, facts, class->methods.items[i], class->tokens);
    gather_groups(&graph);

    for (uint32_t i = 0; i < graph.members.count && !graph.is_one; i++) {
        Member *leader = &graph.members.items[leader_of(&graph, i)];
        if (leader->is_counted || !could_be_class(leader))
            continue;
        leader->is_counted = true;
        if (++out->groups <= GROUPS_NAMED)
            name_group(&names, &graph, leader->methods);
    }
    out->group_names = out->groups > 1 ? facts_add_text(facts, buffer_str(&names), arena) : 0;
    out->groups += out->groups == 0;
}

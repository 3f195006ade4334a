#include "analyzers/syntax/definitions.h"

/* A name stands near the start of what it names; looking further would be quadratic in a long list. */
enum { NAME_SEARCH_LIMIT = 16 };

/* Of `a: Int` that is `a`. */
static NodeId own_name_or_whole(const Syntax *syntax, NodeId node) {
    NodeId name = node_child_with(syntax, node, ROLE_OWN_NAME);
    return name ? name : node;
}

static NodeId own_name_of(const Syntax *syntax, NodeId definition) {
    NodeId name = node_child_with(syntax, definition, ROLE_OWN_NAME);
    return name ? name : node_field(syntax, definition, "name");
}

static NodeId bound_name_in(const Syntax *syntax, NodeId binding) {
    NodeId child = node_first(syntax, binding);
    for (int i = 0; child && i < NAME_SEARCH_LIMIT; i++, child = node_next(syntax, child))
        if (node_has(syntax, child, ROLE_BOUND_NAME))
            return own_name_or_whole(syntax, child);
    return NO_NODE;
}

/* The name that `value` is assigned to. Of `a.b.c` that is `c`. */
static NodeId bound_name_of(const Syntax *syntax, NodeId value) {
    while (node_has(syntax, node_parent(syntax, value), ROLE_WRAPPER | ROLE_PARENTHESES))
        value = node_parent(syntax, value);
    NodeId name = bound_name_in(syntax, node_parent(syntax, value));
    if (!name || name >= value)
        return NO_NODE;
    NodeId last = syntax->nodes[name].after - 1;
    return node_has(syntax, last, ROLE_VARIABLE | ROLE_NAME) ? last : name;
}

static Str name_text(const Syntax *syntax, NodeId name) {
    NodeId last = name;
    while (node_has(syntax, node_next(syntax, last), ROLE_OWN_NAME))
        last = node_next(syntax, last);
    Str text = str_slice(syntax->text, syntax->nodes[name].span.start, syntax->nodes[last].span.end);
    if (text.size > 2 && (text.data[0] == '"' || text.data[0] == '\'' || text.data[0] == '`'))
        return str_slice(text, 1, text.size - 1);
    return text;
}

void function_set_name(OutlineFunction *function, const Syntax *syntax, NodeId first, NodeId last) {
    function->name_offset = syntax->nodes[first].span.start;
    function->name = str_slice(syntax->text, function->name_offset,
                               (uint32_t)max_size(function->name_offset, syntax->nodes[last].span.end));
    function->is_lambda = false;
}

static uint32_t count_parameters(const Syntax *syntax, NodeId list, const Language *language) {
    uint32_t count = node_has(syntax, list, ROLE_VARIABLE); /* the bare name in `x => x` */
    for (NodeId entry = node_first_named(syntax, list); entry; entry = node_next(syntax, entry)) {
        bool declares = syntax->nodes[entry].is_named || node_has(syntax, entry, ROLE_VARIABLE);
        if (declares && !node_has(syntax, entry, ROLE_NOT_PARAMETER))
            count += language->parameter_weight ? language->parameter_weight(syntax, entry) : 1;
    }
    return count;
}

static Str without_type_arguments(Str type) {
    return str_slice(type, 0, str_find(type, "<"));
}

static Str qualifier_before(const Syntax *syntax, NodeId function, NodeId name) {
    for (NodeId node = function; node < name; node++)
        if (node_has(syntax, node, ROLE_QUALIFIER))
            return without_type_arguments(node_text(syntax, node));
    return str_of("");
}

static NodeId parameters_of(const Syntax *syntax, NodeId function) {
    NodeId list = node_field(syntax, function, "parameters");
    if (!list)
        list = node_field(syntax, function, "parameter");
    return list ? list : node_child_with(syntax, function, ROLE_PARAMETERS);
}

static Span receiver_before(const Syntax *syntax, NodeId function, NodeId name) {
    for (NodeId node = function; node < name; node++)
        if (node_has(syntax, node, ROLE_RECEIVER))
            return syntax->nodes[node].span;
    return (Span){0, 0};
}

static Reach reach_of(const Syntax *syntax, NodeId function) {
    if (node_has(syntax, function, ROLE_FILE_PRIVATE))
        return REACH_FILE;
    if (node_has(syntax, function, ROLE_FOLDER_PRIVATE))
        return REACH_FOLDER;
    return node_has(syntax, function, ROLE_PROJECT_PRIVATE) ? REACH_PROJECT : REACH_UNKNOWN;
}

static Str label_of(const Syntax *syntax, NodeId value, const Language *language) {
    NodeId name = NO_NODE;
    for (int i = 0; language->wrapping_call && value && !name && i < NAME_SEARCH_LIMIT; i++) {
        value = language->wrapping_call(syntax, value);
        name = value ? bound_name_of(syntax, value) : NO_NODE;
    }
    return name ? name_text(syntax, name) : str_of("");
}

static OutlineFunction describe_function(const Syntax *syntax, NodeId node, const Language *language) {
    NodeId own_name = own_name_of(syntax, node);
    NodeId name = own_name ? own_name : bound_name_of(syntax, node);
    if (!name && language->listed_name)
        name = language->listed_name(syntax, node);
    NodeId parameters = parameters_of(syntax, node);
    NodeId first = node;
    while (node_has(syntax, node_previous(syntax, first), ROLE_DECORATOR))
        first = node_previous(syntax, first);
    return (OutlineFunction){
        .name = name ? name_text(syntax, name) : str_of(ANONYMOUS),
        .label = name ? str_of("") : label_of(syntax, node, language),
        .qualifier = qualifier_before(syntax, node, own_name),
        .span = {syntax->nodes[first].span.start, syntax->nodes[node].span.end},
        .signature = syntax->nodes[parameters].span,
        .name_offset = syntax->nodes[name ? name : node].span.start,
        .parameters = count_parameters(syntax, parameters, language),
        .receiver = receiver_before(syntax, node, own_name),
        .reach = name || language->describe ? reach_of(syntax, node) : REACH_UNKNOWN,
        .is_lambda = !own_name,
    };
}

static void add_scope(Outline *outline, const Syntax *syntax, NodeId node, Arena *arena) {
    NodeId name = own_name_of(syntax, node);
    if (!name)
        name = bound_name_in(syntax, node);
    if (!name)
        name = bound_name_of(syntax, node);
    Str text = name_text(syntax, name);
    if (name)
        array_push(arena, outline->scopes,
                   (Scope){without_type_arguments(text), syntax->nodes[node].span,
                           syntax->nodes[name].span.start, .is_class = node_has(syntax, node, ROLE_CLASS),
                           .is_part = node_has(syntax, node, ROLE_PARTIAL)});
}

void definitions_collect(Outline *outline, Syntax *syntax, const Language *language, Arena *arena) {
    NodeId function_end = NO_NODE;
    for (NodeId id = ROOT_NODE; id < syntax->count; id++) {
        Node *node = &syntax->nodes[id];
        if (node->roles & ROLE_SCOPE)
            add_scope(outline, syntax, id, arena);
        if ((node->roles & ROLE_LAMBDA) && id >= function_end)
            node->roles |= ROLE_FUNCTION;
        if (!(node->roles & ROLE_FUNCTION))
            continue;
        if (!(node->roles & ROLE_HAS_BODY) && !node_field(syntax, id, "body")) {
            node->roles = (node->roles & ~ROLE_FUNCTION) | ROLE_DECLARATION;
            continue;
        }
        for (NodeId child = node_first(syntax, id); child; child = node_next(syntax, child))
            syntax->nodes[child].roles &= ~ROLE_BODY;
        array_push(arena, outline->functions, describe_function(syntax, id, language));
        if (language->describe)
            language->describe(&array_last(outline->functions), syntax, id);
        function_end = (NodeId)max_size(function_end, node->after);
    }
}

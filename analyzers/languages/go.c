#include "analyzers/languages/terms/terms.h"
#include "analyzers/syntax/links.h"

const TSLanguage *tree_sitter_go(void);

/* Looking further would be quadratic in a long list or a deep literal. */
enum { LIST_LIMIT = 64, ELISION_LIMIT = 4 };

static bool has_label(const Syntax *syntax, NodeId jump) {
    return node_first_named(syntax, jump) != NO_NODE;
}

static bool is_single(const Syntax *syntax, NodeId list) {
    return !node_next(syntax, node_first(syntax, list));
}

static bool is_ungrouped(const Syntax *syntax, NodeId declaration) {
    return !node_child(syntax, declaration, "var_spec_list");
}

static bool names_receiver(const Syntax *syntax, NodeId type) {
    NodeId node = node_parent(syntax, type);
    for (int wrappers = 0; wrappers < 2 && node_is(syntax, node, "pointer_type generic_type"); wrappers++)
        node = node_parent(syntax, node);
    return node_is(syntax, node_parent(syntax, node_parent(syntax, node)), "method_declaration");
}

/* The type of a composite literal's braces. Where it is left out, the literals around it tell. */
static NodeId type_of_literal(const Syntax *syntax, NodeId braces) {
    int depth = 0;
    for (; depth < ELISION_LIMIT && node_is(syntax, node_parent(syntax, braces), "literal_element");
         depth++) {
        braces = node_parent(syntax, node_parent(syntax, braces));
        if (node_is(syntax, braces, "keyed_element"))
            braces = node_parent(syntax, braces);
    }
    NodeId type = node_previous(syntax, braces);
    for (; depth > 0; depth--)
        type = node_field(syntax, type, node_is(syntax, type, "map_type") ? "value" : "element");
    return type;
}

/* The key of a map or a slice is an expression. A named type is taken for a struct. */
static bool is_field_key(const Syntax *syntax, NodeId name) {
    NodeId element = node_parent(syntax, name), braces = node_parent(syntax, node_parent(syntax, element));
    return node_is(syntax, node_next(syntax, element), ":") &&
           !node_is(syntax, type_of_literal(syntax, braces),
                    "map_type slice_type array_type implicit_length_array_type");
}

/* In `var a, b = f, g` each value has the name in the same place. */
static NodeId name_in_same_place(const Syntax *syntax, NodeId value) {
    NodeId list = node_parent(syntax, value), spec = node_parent(syntax, list);
    if (!node_is(syntax, list, "expression_list") || !node_is(syntax, spec, "var_spec"))
        return NO_NODE;
    NodeId name = node_first(syntax, spec);
    for (int steps = 0; steps < LIST_LIMIT && node_previous(syntax, value); steps++) {
        value = node_previous(syntax, value);
        name = node_next(syntax, name);
    }
    return !node_previous(syntax, value) && node_has(syntax, name, ROLE_BOUND_NAME) ? name : NO_NODE;
}

static bool cannot_be_type(Str text) {
    size_t size = 0;
    while (size < text.size && (is_word_byte(text.data[size]) || text.data[size] == '.'))
        size++;
    if (size == text.size || str_in(str_slice(text, 0, size), "func chan struct interface"))
        return false;
    if (size == 0)
        return strchr("\"'`-+!&", text.data[0]) != NULL;
    return is_digit(text.data[0]) || !strchr(")[", text.data[size]);
}

/* Since Go 1.26 `new` also takes a value. The grammar allows that only to other functions. */
static void mask_new_of_value(Mask *mask) {
    for (Str rest = mask->text; str_contains(rest, "new(");) {
        rest = str_from(rest, str_find(rest, "new("));
        char *word = mask->bytes + (rest.data - mask->text.data);
        rest = str_from(rest, strlen("new("));
        if (cannot_be_type(rest))
            word[1] = '_';
    }
}

/* `a, b int` declares two. */
static uint32_t names_declared(const Syntax *syntax, NodeId parameter) {
    uint32_t names = 0;
    for (NodeId child = node_first(syntax, parameter); child; child = node_next(syntax, child))
        names += node_has(syntax, child, ROLE_VARIABLE);
    return names ? names : 1;
}

static const NodeRule rules[] = {
    {ROLE_FUNCTION, .kinds = "function_declaration method_declaration"},
    {ROLE_LAMBDA, .kinds = "func_literal"},
    {ROLE_BOUND_NAME, .parent = "var_spec", .field = "name"},
    {ROLE_BOUND_NAME, .parent = "keyed_element", .field = "key"},
    {ROLE_WRAPPER, .kinds = "expression_list literal_element", .when = is_single},
    {ROLE_QUALIFIER, .kinds = "type_identifier", .parent = "parameter_declaration pointer_type generic_type",
     .when = names_receiver},

    {ROLE_IF, .kinds = "if_statement"},
    {ROLE_ELSE, .kinds = "'else'"},
    {ROLE_LOOP, .kinds = "for_statement"},
    {ROLE_SWITCH, .kinds = "expression_switch_statement type_switch_statement select_statement"},
    {ROLE_CASE | ROLE_BODY, .kinds = "expression_case type_case communication_case"},
    {ROLE_AND, .kinds = "'&&'"},
    {ROLE_OR, .kinds = "'||'"},
    {ROLE_JUMP, .kinds = "goto_statement break_statement continue_statement", .when = has_label},
    {ROLE_PARENTHESES, .kinds = "parenthesized_expression"},
    {ROLE_BODY, .kinds = "default_case"},
    {ROLE_BODY, .parent = "if_statement for_statement func_literal", .field = "consequence body"},

    {ROLE_COMMENT, .kinds = "comment"},
    {ROLE_VARIABLE, .kinds = "identifier label_name"},
    {ROLE_NAME, .kinds = "field_identifier type_identifier package_identifier"},
    {ROLE_NAME, .kinds = "identifier", .parent = "literal_element", .when = is_field_key},
    {ROLE_LITERAL,
     .kinds =
         "interpreted_string_literal raw_string_literal rune_literal int_literal float_literal imaginary_literal true false nil"},

    {ROLE_DECLARATION, .kinds = "package_clause import_declaration type_declaration const_declaration"},
    {ROLE_COLLECTION, .kinds = "literal_value"},
    {ROLE_STATEMENT, .kinds = "expression_statement assignment_statement short_var_declaration"},
    {ROLE_STATEMENT, .kinds = "var_declaration", .when = is_ungrouped},
    {ROLE_STATEMENT, .kinds = "var_spec", .parent = "var_spec_list"},
    {0},
};

/* Elsewhere a package's name need not be that of its folder. */
static bool is_standard(Str path) {
    return str_in(
        str_slice(path, 0, str_find(path, "/")),
        "archive bufio bytes cmp compress container context crypto database debug encoding errors flag fmt go hash html image io iter log maps math mime net os path reflect regexp runtime slices sort strconv strings sync syscall testing text time unicode unsafe");
}

static void read_import(Links *links, NodeId spec) {
    const Syntax *syntax = links->syntax;
    NodeId alias = node_field(syntax, spec, "name"), string = node_field(syntax, spec, "path");
    Str path = links_string(links, string), last = str_after_last(path, '/');
    bool is_versioned = last.size > 1 && last.data[0] == 'v' && is_digit(last.data[1]);
    bool has_known_name =
        alias ? node_is(syntax, alias, "package_identifier") : is_standard(path) && !is_versioned;
    links_add(links, spec, alias, path, SCHEME_GO,
              (has_known_name ? 0 : IMPORT_KEPT) | (is_standard(path) ? IMPORT_STANDARD : 0));
    uint32_t end = syntax->nodes[string].span.end - 1;
    if (!alias && path.size)
        array_last(links->outline->imports).name = (Span){end - (uint32_t)last.size, end};
}

static bool is_unexported(const Syntax *syntax, NodeId function) {
    Str name = node_text(syntax, node_field(syntax, function, "name"));
    return name.size && is_lower(name.data[0]) && !str_in(name, "main init");
}

static bool is_receiver(const Syntax *syntax, NodeId name) {
    return node_is(syntax, node_parent(syntax, node_parent(syntax, node_parent(syntax, name))),
                   "method_declaration");
}

static bool embeds(const Syntax *syntax, NodeId spec) {
    NodeId fields = node_first_named(syntax, node_field(syntax, spec, "type"));
    for (NodeId field = node_first_named(syntax, fields); field; field = node_next_named(syntax, field))
        if (!node_field(syntax, field, "name"))
            return true;
    return false;
}

static const NodeRule structure_rules[] = {
    {ROLE_BLOCK, .kinds = "statement_list"},
    {ROLE_EXIT, .kinds = "return_statement goto_statement break_statement continue_statement"},
    {ROLE_BREAK, .kinds = "break_statement"},
    {ROLE_TAIL, .kinds = "block expression_case type_case communication_case default_case"},
    {ROLE_ARM, .kinds = "expression_case type_case communication_case default_case"},
    {ROLE_FALLBACK, .kinds = "default_case"},
    {ROLE_ARM, .parent = "if_statement", .field = "consequence alternative"},
    {ROLE_FALLBACK, .parent = "if_statement", .field = "alternative"},
    {ROLE_LABEL | ROLE_TAIL, .kinds = "labeled_statement"},
    {ROLE_HOISTED, .kinds = "empty_statement"},

    {ROLE_PARTIAL, .kinds = "type_spec", .when = embeds},
    {ROLE_IMPORT, .kinds = "import_spec"},
    {ROLE_SCOPE | ROLE_CLASS, .kinds = "type_spec"},
    {ROLE_RECEIVER, .kinds = "identifier", .parent = "parameter_declaration", .when = is_receiver},
    {ROLE_FOLDER_PRIVATE, .kinds = "function_declaration method_declaration", .when = is_unexported},
    {0},
};

const Language language_go = {
    .id = "go",
    .extensions = "go",
    .interpreters = "",
    .separator = ".",
    .grammar = tree_sitter_go,
    .rules = {rules, structure_rules},
    .lowering = &lowering_go,
    .read_import = read_import,
    .read = language_read_whole,
    .mask = mask_new_of_value,
    .listed_name = name_in_same_place,
    .parameter_weight = names_declared,
};

#include "analyzers/languages/terms/terms.h"
#include "analyzers/syntax/flow.h"
#include "analyzers/syntax/links.h"

const TSLanguage *tree_sitter_php(void);

static bool has_hooks(const Syntax *syntax, NodeId property) {
    return node_child(syntax, property, "property_hook_list") != NO_NODE;
}

static bool is_key(const Syntax *syntax, NodeId node) {
    return node_is(syntax, node_next(syntax, node), "=>");
}

static bool lacks_middle(const Syntax *syntax, NodeId question_mark) {
    return node_is(syntax, node_next(syntax, question_mark), ":");
}

static bool has_middle(const Syntax *syntax, NodeId question_mark) {
    return !lacks_middle(syntax, question_mark);
}

static bool follows_middle(const Syntax *syntax, NodeId alternative) {
    return node_child_with(syntax, node_parent(syntax, alternative), ROLE_CONDITIONAL) != NO_NODE;
}

static bool has_number(const Syntax *syntax, NodeId jump) {
    NodeId operand = node_first_named(syntax, jump);
    return operand && !node_is(syntax, operand, "text_interpolation");
}

static bool is_this(const Syntax *syntax, NodeId variable) {
    return str_is(node_text(syntax, variable), "$this");
}

/* A function that is called by its bare name may be the one being defined. */
static bool is_not_called(const Syntax *syntax, NodeId name) {
    return !node_is(syntax, node_parent(syntax, name), "function_call_expression");
}

static bool is_include(const Syntax *syntax, NodeId statement) {
    return node_is(syntax, node_first(syntax, statement),
                   "include_expression include_once_expression require_expression require_once_expression");
}

static const NodeRule rules[] = {
    {ROLE_FUNCTION, .kinds = "function_definition method_declaration property_hook"},
    {ROLE_LAMBDA, .kinds = "anonymous_function arrow_function"},
    {ROLE_SCOPE, .kinds = "class_declaration interface_declaration trait_declaration enum_declaration"},
    {ROLE_SCOPE, .kinds = "property_declaration", .when = has_hooks},
    {ROLE_OWN_NAME, .kinds = "name", .parent = "property_hook"},
    {ROLE_OWN_NAME, .parent = "property_element", .field = "name"},
    {ROLE_BOUND_NAME, .kinds = "property_element"},
    {ROLE_BOUND_NAME, .parent = "assignment_expression augmented_assignment_expression", .field = "left"},
    {ROLE_BOUND_NAME, .kinds = "string encapsed_string", .parent = "array_element_initializer",
     .when = is_key},

    {ROLE_IF, .kinds = "if_statement"},
    {ROLE_ELSE_IF, .kinds = "else_if_clause"},
    {ROLE_ELSE, .kinds = "'else'"},
    {ROLE_CONDITIONAL, .kinds = "'?'", .parent = "conditional_expression", .when = has_middle},
    {ROLE_DEFAULTING, .kinds = "'?'", .parent = "conditional_expression", .when = lacks_middle},
    {ROLE_LOOP, .kinds = "for_statement foreach_statement while_statement do_statement"},
    {ROLE_SWITCH, .kinds = "switch_statement match_expression"},
    {ROLE_CASE, .kinds = "case_statement match_conditional_expression"},
    {ROLE_CATCH, .kinds = "catch_clause"},
    {ROLE_AND, .kinds = "'&&' 'and'"},
    {ROLE_OR, .kinds = "'||' 'or'"},
    {ROLE_DEFAULTING, .kinds = "'?\?' '?\?='"},
    {ROLE_JUMP, .kinds = "goto_statement"},
    {ROLE_JUMP, .kinds = "break_statement continue_statement", .when = has_number},
    {ROLE_PARENTHESES, .kinds = "parenthesized_expression"},
    {ROLE_BODY,
     .parent =
         "if_statement else_if_clause conditional_expression for_statement foreach_statement while_statement do_statement switch_statement match_expression catch_clause anonymous_function arrow_function",
     .field = "body"},
    {ROLE_BODY, .parent = "conditional_expression", .field = "alternative", .when = follows_middle},

    {ROLE_COMMENT, .kinds = "comment"},
    {ROLE_VARIABLE, .kinds = "variable_name name"},
    {ROLE_NAME, .kinds = "name", .when = is_not_called},
    {ROLE_NAME, .kinds = "variable_name", .when = is_this},
    {ROLE_NAME, .parent = "scoped_property_access_expression", .field = "name"},
    {ROLE_LITERAL,
     .kinds =
         "string encapsed_string string_content escape_sequence heredoc nowdoc integer float boolean null text"},
    {ROLE_EMBEDDED,
     .kinds = "variable_name member_access_expression member_call_expression subscript_expression",
     .parent = "encapsed_string"},

    {ROLE_DECLARATION,
     .kinds = "namespace_use_declaration use_declaration const_declaration enum_case attribute_list"},
    {ROLE_DECLARATION, .kinds = "expression_statement", .when = is_include},
    {ROLE_COLLECTION, .kinds = "array_creation_expression"},
    {ROLE_STATEMENT, .kinds = "expression_statement property_declaration"},
    {ROLE_COMMAND, .kinds = "echo_statement"},
    {0},
};

static void read_use(Links *links, NodeId clause) {
    const Syntax *syntax = links->syntax;
    NodeId group = node_parent(syntax, clause),
           statement = node_is(syntax, group, "namespace_use_group") ? node_parent(syntax, group) : group;
    Str prefix =
        node_text(syntax, node_child(syntax, statement == group ? NO_NODE : statement, "namespace_name"));
    Str path = links_join(links, prefix, "\\", node_text(syntax, node_first_named(syntax, clause)));
    path = str_replace(links->arena, str_from(path, str_starts(path, "\\")), "\\", ".");
    links_add(links, statement, syntax->nodes[clause].after - 1, path, SCHEME_PACKAGE,
              str_contains(path, ".") ? 0 : IMPORT_STANDARD);
}

/* In `__DIR__ . '/a.php'` the string is taken for a path from here, or else for the end of one. */
static void read_include(Links *links, NodeId include) {
    const Syntax *syntax = links->syntax;
    NodeId value = node_first_named(syntax, include);
    value = node_has(syntax, value, ROLE_PARENTHESES) ? node_first_named(syntax, value) : value;
    NodeId ending = node_field(syntax, value, "right");
    Str path = links_string(links, ending ? ending : value);
    links_add(links, include, NO_NODE, str_from(path, ending && str_starts(path, "/")), SCHEME_PATH, 0);
}

static void read_import(Links *links, NodeId node) {
    (node_is(links->syntax, node, "namespace_use_clause") ? read_use : read_include)(links, node);
}

static bool is_private(const Syntax *syntax, NodeId method) {
    return str_is(node_text(syntax, node_child(syntax, method, "visibility_modifier")), "private") &&
           !node_child(syntax, method, "attribute_list") &&
           !str_starts(node_text(syntax, node_field(syntax, method, "name")), "__") &&
           !node_is(syntax, node_parent(syntax, node_parent(syntax, method)), "trait_declaration");
}

static bool inherits(const Syntax *syntax, NodeId class) {
    return node_child(syntax, class, "base_clause") || node_is(syntax, class, "trait_declaration") ||
           node_child(syntax, node_field(syntax, class, "body"), "use_declaration");
}

static const NodeRule structure_rules[] = {
    {ROLE_BLOCK, .kinds = "compound_statement colon_block case_statement default_statement"},
    {ROLE_EXIT,
     .kinds = "return_statement throw_expression break_statement continue_statement goto_statement"},
    {ROLE_BREAK, .kinds = "break_statement continue_statement"},
    {ROLE_TAIL, .kinds = "expression_statement switch_statement"},
    {ROLE_ARM, .parent = "if_statement", .field = "body"},
    {ROLE_ARM | ROLE_FALLBACK, .parent = "try_statement", .field = "body"},
    {ROLE_ARM | ROLE_TAIL, .kinds = "else_if_clause else_clause catch_clause"},
    {ROLE_ARM, .kinds = "case_statement default_statement", .when = is_last_named},
    {ROLE_FALLBACK, .kinds = "else_clause default_statement"},
    {ROLE_LABEL, .kinds = "named_label_statement"},
    {ROLE_HOISTED,
     .kinds =
         "function_definition class_declaration interface_declaration trait_declaration enum_declaration namespace_definition namespace_use_declaration empty_statement text_interpolation"},

    {ROLE_PARTIAL, .kinds = "class_declaration trait_declaration", .when = inherits},
    {ROLE_IMPORT,
     .kinds =
         "namespace_use_clause include_expression include_once_expression require_expression require_once_expression"},
    {ROLE_PACKAGE, .kinds = "namespace_definition"},
    {ROLE_CLASS, .kinds = "class_declaration interface_declaration trait_declaration enum_declaration"},
    /* A trait in another file can call it. */
    {ROLE_PROJECT_PRIVATE, .kinds = "method_declaration", .when = is_private},
    {0},
};

const Language language_php = {
    .id = "php",
    .extensions = "php phtml",
    .interpreters = "php",
    .separator = "::",
    .grammar = tree_sitter_php,
    .rules = {rules, structure_rules},
    .lowering = &lowering_php,
    .naming = NAMING_IGNORES_CASE | NAMING_IMPORT_AFTER_DOT,
    .read_import = read_import,
    .read = language_read_whole,
};

/* Dart. A function's name and parameters lie in a node for its signature. */
#include "analyzers/languages/terms/terms.h"
#include "analyzers/syntax/definitions.h"
#include "analyzers/syntax/links.h"

const TSLanguage *tree_sitter_dart_orchard(void);

static bool is_untyped_handler(const Syntax *syntax, NodeId clause) {
    return node_is(syntax, node_previous(syntax, clause), "block");
}

static bool is_handler_body(const Syntax *syntax, NodeId block) {
    return !node_is(syntax, node_previous(syntax, block), "try");
}

static bool is_case(const Syntax *syntax, NodeId arm) {
    return !str_is(node_text(syntax, node_field(syntax, arm, "pattern")), "_") ||
           node_field(syntax, arm, "guard");
}

static bool has_label(const Syntax *syntax, NodeId jump) {
    return node_child(syntax, jump, "identifier") != NO_NODE;
}

static bool assigns_if_null(const Syntax *syntax, NodeId sign) {
    return str_is(node_text(syntax, sign), "?\?=");
}

/* By convention a capital starts a type. */
static bool is_capitalised(const Syntax *syntax, NodeId word) {
    Str text = node_text(syntax, word);
    return text.size && is_upper(text.data[text.size > 1 && text.data[0] == '_']);
}

static bool is_member(const Syntax *syntax, NodeId name) {
    return node_previous(syntax, name) != NO_NODE;
}

static const NodeRule rules[] = {
    {ROLE_FUNCTION, .kinds = "function_declaration method_declaration lambda_expression"},
    {ROLE_LAMBDA, .kinds = "function_expression"},
    {ROLE_SCOPE,
     .kinds =
         "class_definition mixin_declaration extension_declaration extension_type_declaration enum_declaration"},
    {ROLE_OWN_NAME, .kinds = "identifier", .parent = "mixin_declaration"},
    {ROLE_DECORATOR, .kinds = "annotation"},
    {ROLE_BOUND_NAME, .kinds = "identifier", .parent = "initialized_identifier static_final_declaration"},

    {ROLE_IF, .kinds = "if_statement if_element"},
    {ROLE_ELSE, .kinds = "'else'"},
    {ROLE_CONDITIONAL, .kinds = "'?'", .parent = "conditional_expression"},
    {ROLE_LOOP, .kinds = "for_statement for_element while_statement do_statement"},
    {ROLE_SWITCH, .kinds = "switch_statement switch_expression"},
    {ROLE_CASE, .kinds = "switch_statement_case switch_expression_case", .when = is_case},
    {ROLE_CLAUSE, .kinds = "'when'",
     .parent = "switch_statement_case switch_expression_case if_statement if_element"},
    {ROLE_CATCH, .kinds = "'on'", .parent = "try_statement"},
    {ROLE_CATCH, .kinds = "catch_clause", .when = is_untyped_handler},
    {ROLE_AND, .kinds = "logical_and_operator"},
    {ROLE_OR, .kinds = "logical_or_operator"},
    {ROLE_DEFAULTING, .kinds = "'?\?'"},
    {ROLE_DEFAULTING, .kinds = "assignment_operator", .when = assigns_if_null},
    {ROLE_JUMP, .kinds = "break_statement continue_statement", .when = has_label},
    /* The grammar may put a comparison between two operators of one run. */
    {ROLE_PARENTHESES, .kinds = "parenthesized_expression equality_expression relational_expression"},
    {ROLE_BODY, .parent = "if_statement if_element", .field = "consequence"},
    {ROLE_BODY, .parent = "conditional_expression", .field = "consequence alternative"},
    {ROLE_BODY,
     .parent =
         "for_statement for_element while_statement do_statement switch_statement switch_expression function_expression",
     .field = "body"},
    {ROLE_BODY, .kinds = "block", .parent = "try_statement", .when = is_handler_body},

    {ROLE_COMMENT, .kinds = "comment documentation_comment script_tag"},
    {ROLE_VARIABLE, .kinds = "identifier identifier_dollar_escaped"},
    {ROLE_NAME, .kinds = "type_identifier"},
    {ROLE_NAME, .kinds = "identifier", .when = is_capitalised},
    {ROLE_NAME, .kinds = "identifier", .parent = "label annotation cascade_selector"},
    {ROLE_NAME, .kinds = "identifier", .parent = "conditional_assignable_selector", .when = is_member},
    {ROLE_LITERAL,
     .kinds =
         "string_literal symbol_literal decimal_integer_literal hex_integer_literal decimal_floating_point_literal true false null_literal"},
    {ROLE_EMBEDDED, .kinds = "template_substitution"},

    {ROLE_DECLARATION,
     .kinds =
         "import_or_export part_directive part_of_directive library_name type_alias constructor_signature constant_constructor_signature enum_constant"},
    {ROLE_COLLECTION, .kinds = "list_literal set_or_map_literal"},
    {ROLE_STATEMENT, .kinds = "expression_statement local_variable_declaration declaration"},
    {0},
};

/* NO_NODE for a function that has no name. */
static NodeId signature_of(const Syntax *syntax, NodeId function) {
    NodeId outer = node_child(syntax, function, "method_signature");
    return node_child(
        syntax, outer ? outer : function,
        "function_signature getter_signature setter_signature operator_signature constructor_signature factory_constructor_signature");
}

static uint32_t count_formal(const Syntax *syntax, NodeId list) {
    uint32_t count = 0;
    for (NodeId entry = node_first(syntax, list); entry; entry = node_next(syntax, entry))
        count += node_is(syntax, entry, "formal_parameter");
    return count;
}

/* A constructor is named as after its dot. Its named parameters tell themselves apart at each call. */
static void describe(OutlineFunction *function, const Syntax *syntax, NodeId node) {
    NodeId signature = signature_of(syntax, node),
           list = node_child(syntax, signature ? signature : node, "formal_parameter_list");
    function->spared_parameters =
        count_formal(syntax, node_child(syntax, list, "optional_formal_parameters"));
    function->parameters = count_formal(syntax, list) + function->spared_parameters;
    function->signature = syntax->nodes[list].span;
    NodeId sign = node_child(syntax, signature, "operator");
    if (sign)
        function_set_name(function, syntax, sign, list ? node_previous(syntax, list) : sign);
    for (NodeId part = sign ? NO_NODE : node_first(syntax, signature); part; part = node_next(syntax, part))
        if (node_is(syntax, part, "identifier"))
            function_set_name(function, syntax, part, part);
}

static void read_import(Links *links, NodeId directive) {
    const Syntax *syntax = links->syntax;
    NodeId prefix = node_is(syntax, directive, "import_specification")
                        ? node_child(syntax, directive, "identifier")
                        : NO_NODE;
    for (NodeId node = directive; node < syntax->nodes[directive].after; node++) {
        Str target =
            node_is(syntax, node, "uri") ? links_string(links, node_first(syntax, node)) : str_of("");
        links_add(links, directive, prefix, target, SCHEME_DART,
                  str_starts(target, "dart:") ? IMPORT_STANDARD : 0);
        prefix = target.size ? NO_NODE : prefix;
    }
}

/* The parts of a library share its imports and its private names. */
static void refine(Links *links) {
    if (!node_child(links->syntax, ROOT_NODE, "part_directive part_of_directive"))
        return;
    links_keep_imports(links->outline);
    links_keep_functions(links->outline);
}

static bool is_private(const Syntax *syntax, NodeId function) {
    NodeId signature = signature_of(syntax, function);
    return node_is(syntax, signature, "function_signature getter_signature") &&
           str_starts(node_text(syntax, node_field(syntax, signature, "name")), "_") &&
           !node_has(syntax, node_previous(syntax, function), ROLE_DECORATOR);
}

static bool throws(const Syntax *syntax, NodeId statement) {
    return node_is(syntax, node_first(syntax, statement), "throw_expression rethrow_expression");
}

static bool inherits(const Syntax *syntax, NodeId class) {
    return node_field(syntax, class, "superclass") || node_field(syntax, class, "interfaces") ||
           !node_is(syntax, class, "class_definition");
}

static const NodeRule structure_rules[] = {
    {ROLE_BLOCK, .kinds = "block switch_statement_case switch_statement_default"},
    {ROLE_EXIT, .kinds = "return_statement break_statement continue_statement"},
    {ROLE_EXIT, .kinds = "expression_statement", .when = throws},
    {ROLE_ARM, .parent = "if_statement", .field = "consequence alternative"},
    {ROLE_FALLBACK, .parent = "if_statement", .field = "alternative"},
    {ROLE_HOISTED, .kinds = "empty_statement"},

    {ROLE_CLASS, .kinds = "class_definition mixin_declaration enum_declaration"},
    {ROLE_PARTIAL, .kinds = "class_definition mixin_declaration enum_declaration", .when = inherits},
    {ROLE_IMPORT, .kinds = "import_specification library_export part_directive"},
    {ROLE_FILE_PRIVATE, .kinds = "function_declaration method_declaration lambda_expression",
     .when = is_private},
    {0},
};

const Language language_dart = {
    .id = "dart",
    .traits = TRAIT_QUOTES_ARE_ALIKE,
    .extensions = "dart",
    .interpreters = "dart",
    .separator = ".",
    .grammar = tree_sitter_dart_orchard,
    .rules = {rules, structure_rules},
    .lowering = &lowering_dart,
    .naming = NAMING_IMPLIES_THIS,
    .describe = describe,
    .read_import = read_import,
    .refine = refine,
    .read = language_read_whole,
};

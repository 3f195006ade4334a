/* Kotlin. Its grammar names few fields, so most parts are told by their neighbours. */
#include "analyzers/languages/terms/terms.h"
#include "analyzers/syntax/links.h"

const TSLanguage *tree_sitter_kotlin(void);

static bool has_body(const Syntax *syntax, NodeId function) {
    return node_child(syntax, function, "function_body block") != NO_NODE;
}

static bool has_accessor(const Syntax *syntax, NodeId property) {
    return node_child(syntax, property, "getter setter") != NO_NODE;
}

static bool is_receiver(const Syntax *syntax, NodeId type) {
    return node_is(syntax, node_next(syntax, type), ".");
}

static bool is_not_parameter(const Syntax *syntax, NodeId entry) {
    return !node_is(syntax, entry, "parameter");
}

static bool is_governed(const Syntax *syntax, NodeId node) {
    return node_is(syntax, node_previous(syntax, node), ") do");
}

/* The grammar cannot always tell the braces of a branch or a loop from a lambda. */
static bool is_lambda(const Syntax *syntax, NodeId braces) {
    return !node_is(syntax, node_previous(syntax, braces), ") do else ->") ||
           node_is(syntax, node_parent(syntax, braces), "lambda_literal");
}

static bool is_in_lambda(const Syntax *syntax, NodeId node) {
    return node_has(syntax, node_parent(syntax, node), ROLE_LAMBDA);
}

static bool is_case(const Syntax *syntax, NodeId entry) {
    return !node_is(syntax, node_first(syntax, entry), "else");
}

static bool is_labelled_jump(const Syntax *syntax, NodeId label) {
    return str_in(node_text(syntax, label), "break@ continue@");
}

/* The grammar reads these as identifiers. */
static bool is_literal_word(const Syntax *syntax, NodeId word) {
    return str_in(node_text(syntax, word), "true false null");
}

/* By convention a capital starts a type, an object or a constant. */
static bool is_fixed_word(const Syntax *syntax, NodeId word) {
    Str text = node_text(syntax, word);
    return is_upper(text.data[0]) || str_in(text, "break continue");
}

static bool follows_sibling(const Syntax *syntax, NodeId name) {
    return node_previous(syntax, name) != NO_NODE;
}

static bool names_argument(const Syntax *syntax, NodeId name) {
    return node_is(syntax, node_next(syntax, name), "=");
}

static bool is_infix_function(const Syntax *syntax, NodeId name) {
    return node_previous(syntax, name) && node_next(syntax, name);
}

static bool takes_only_lambda(const Syntax *syntax, NodeId callee) {
    return node_is(syntax, node_next(syntax, callee), "annotated_lambda type_arguments");
}

/* Kotlin writes a table as a call: listOf, mapOf, intArrayOf. */
static bool builds_collection(const Syntax *syntax, NodeId arguments) {
    return str_ends(node_text(syntax, node_first(syntax, node_parent(syntax, arguments))), "Of");
}

static const NodeRule rules[] = {
    {ROLE_FUNCTION,
     .kinds = "function_declaration secondary_constructor anonymous_initializer getter setter"},
    {ROLE_LAMBDA, .kinds = "anonymous_function"},
    {ROLE_LAMBDA | ROLE_HAS_BODY, .kinds = "lambda_literal", .when = is_lambda},
    {ROLE_HAS_BODY,
     .kinds =
         "function_declaration secondary_constructor anonymous_initializer getter setter anonymous_function",
     .when = has_body},
    {ROLE_SCOPE, .kinds = "class_declaration object_declaration companion_object enum_entry"},
    {ROLE_SCOPE, .kinds = "property_declaration", .when = has_accessor},
    {ROLE_OWN_NAME, .kinds = "'constructor' 'init' 'get' 'set'",
     .parent = "secondary_constructor anonymous_initializer getter setter"},
    {ROLE_OWN_NAME, .kinds = "identifier", .parent = "variable_declaration enum_entry"},
    {ROLE_BOUND_NAME, .kinds = "variable_declaration", .parent = "property_declaration"},
    {ROLE_BOUND_NAME, .parent = "assignment", .field = "left"},
    {ROLE_QUALIFIER, .kinds = "user_type nullable_type", .parent = "function_declaration",
     .when = is_receiver},
    {ROLE_PARAMETERS, .kinds = "function_value_parameters lambda_parameters"},
    {ROLE_PARAMETERS, .kinds = "identifier", .parent = "setter"},
    {ROLE_NOT_PARAMETER, .parent = "function_value_parameters", .when = is_not_parameter},

    {ROLE_IF, .kinds = "if_expression"},
    {ROLE_ELSE, .kinds = "'else'", .parent = "if_expression"},
    {ROLE_LOOP, .kinds = "for_statement while_statement do_while_statement"},
    {ROLE_SWITCH, .kinds = "when_expression"},
    {ROLE_CASE, .kinds = "when_entry", .when = is_case},
    {ROLE_CLAUSE, .kinds = "guard_condition"},
    {ROLE_CATCH, .kinds = "catch_block"},
    {ROLE_AND, .kinds = "'&&'"},
    {ROLE_OR, .kinds = "'||'"},
    {ROLE_DEFAULTING, .kinds = "'?:'"},
    {ROLE_JUMP, .kinds = "label", .when = is_labelled_jump},
    {ROLE_PARENTHESES, .kinds = "parenthesized_expression"},
    {ROLE_BODY, .kinds = "when_entry"},
    {ROLE_BODY, .kinds = "function_body", .parent = "anonymous_function"},
    {ROLE_BODY, .parent = "lambda_literal", .when = is_in_lambda},
    {ROLE_BODY, .parent = "if_expression for_statement while_statement do_while_statement catch_block",
     .when = is_governed},

    {ROLE_COMMENT, .kinds = "line_comment block_comment shebang"},
    {ROLE_VARIABLE, .kinds = "identifier"},
    {ROLE_NAME, .kinds = "identifier", .when = is_fixed_word},
    {ROLE_NAME, .kinds = "identifier", .parent = "user_type callable_reference"},
    {ROLE_NAME, .kinds = "identifier", .parent = "navigation_expression", .when = follows_sibling},
    {ROLE_NAME, .kinds = "identifier", .parent = "value_argument", .when = names_argument},
    {ROLE_NAME, .kinds = "identifier", .parent = "infix_expression", .when = is_infix_function},
    {ROLE_NAME, .kinds = "identifier", .parent = "call_expression", .when = takes_only_lambda},
    {ROLE_LITERAL,
     .kinds =
         "string_literal multiline_string_literal string_content escape_sequence character_literal number_literal float_literal"},
    {ROLE_LITERAL, .kinds = "identifier", .when = is_literal_word},
    {ROLE_EMBEDDED, .kinds = "interpolation"},

    {ROLE_DECLARATION, .kinds = "package_header import file_annotation type_alias primary_constructor"},
    {ROLE_COLLECTION, .kinds = "collection_literal enum_class_body"},
    {ROLE_COLLECTION, .kinds = "value_arguments", .when = builds_collection},
    {ROLE_STATEMENT, .kinds = "property_declaration assignment"},
    {ROLE_STATEMENT, .kinds = "call_expression", .parent = "source_file block lambda_literal"},
    {0},
};

/* Syntax calls these without naming them. */
static bool is_operator(Str name) {
    return str_starts(name, "component") || str_ends(name, "Assign") ||
           str_in(
               name,
               "assign compareTo contains dec div equals get getValue hasNext inc invoke iterator minus next not plus provideDelegate rangeTo rangeUntil rem set setValue times unaryMinus unaryPlus");
}

static void read_import(Links *links, NodeId statement) {
    const Syntax *syntax = links->syntax;
    NodeId last = syntax->nodes[statement].after - 1;
    last -= node_is(syntax, last, ";");
    Str target = str_replace(links->arena, node_text(syntax, node_first_named(syntax, statement)), "`", "");
    bool is_wildcard = !node_is(syntax, last, "identifier");
    unsigned flags =
        (is_wildcard ? IMPORT_WILDCARD : 0) | (is_operator(node_text(syntax, last)) ? IMPORT_KEPT : 0);
    flags |= str_in(str_slice(target, 0, str_find(target, ".")), "java javax kotlin") ? IMPORT_STANDARD : 0;
    links_add(links, statement, is_wildcard ? NO_NODE : last, target, SCHEME_PACKAGE, flags);
}

static bool is_private(const Syntax *syntax, NodeId function) {
    NodeId modifiers = node_child(syntax, function, "modifiers");
    Str words = node_text(syntax, modifiers);
    return str_contains(words, "private") && !str_contains(words, "operator") && !str_contains(words, "@") &&
           !str_in(node_text(syntax, node_field(syntax, function, "name")),
                   "main readObject readResolve writeObject writeReplace");
}

static bool has_template(const Syntax *syntax, NodeId string) {
    return str_contains(node_text(syntax, string), "$");
}

static bool is_jump_word(const Syntax *syntax, NodeId word) {
    return str_in(node_text(syntax, word), "break continue");
}

static bool follows_else(const Syntax *syntax, NodeId node) {
    return node_is(syntax, node_previous(syntax, node), "else");
}

static bool is_catch_all(const Syntax *syntax, NodeId entry) {
    return !is_case(syntax, entry) && !node_child(syntax, entry, "guard_condition");
}

static bool inherits(const Syntax *syntax, NodeId class) {
    return str_contains(node_text(syntax, node_child(syntax, class, "delegation_specifiers")), "(");
}

static const NodeRule structure_rules[] = {
    {ROLE_BLOCK, .kinds = "block"},
    {ROLE_EXIT, .kinds = "return_expression throw_expression"},
    {ROLE_EXIT, .kinds = "identifier", .when = is_jump_word},
    {ROLE_ARM, .parent = "if_expression", .when = is_governed},
    {ROLE_ARM | ROLE_FALLBACK, .parent = "if_expression", .when = follows_else},
    {ROLE_ARM | ROLE_FALLBACK, .kinds = "block", .parent = "try_expression"},
    {ROLE_ARM | ROLE_TAIL, .kinds = "catch_block when_entry"},
    {ROLE_FALLBACK, .kinds = "when_entry", .when = is_catch_all},

    {ROLE_PARTIAL, .kinds = "class_declaration object_declaration", .when = inherits},
    {ROLE_IMPORT, .kinds = "import"},
    {ROLE_PACKAGE, .kinds = "package_header"},
    {ROLE_QUOTED_CODE, .kinds = "string_literal multiline_string_literal", .when = has_template},
    {ROLE_CLASS, .kinds = "class_declaration object_declaration"},
    {ROLE_FILE_PRIVATE, .kinds = "function_declaration", .when = is_private},
    {0},
};

const Language language_kotlin = {
    .id = "kotlin",
    .family = "java",
    .extensions = "kt kts",
    .interpreters = "kotlin",
    .separator = ".",
    .grammar = tree_sitter_kotlin,
    .rules = {rules, structure_rules},
    .lowering = &lowering_kotlin,
    .naming = NAMING_IMPLIES_THIS | NAMING_IMPORT_AFTER_DOT,
    .read_import = read_import,
    .read = language_read_whole,
};

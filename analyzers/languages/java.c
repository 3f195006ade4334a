#include "analyzers/languages/terms/terms.h"
#include "analyzers/syntax/flow.h"
#include "analyzers/syntax/links.h"

const TSLanguage *tree_sitter_java(void);

static bool has_label(const Syntax *syntax, NodeId jump) {
    return node_first_named(syntax, jump) != NO_NODE;
}

/* `case null, default` is a catch-all too. */
static bool is_case(const Syntax *syntax, NodeId label) {
    return !str_is(node_text(syntax, syntax->nodes[label].after - 1), "default");
}

static bool is_referenced_method(const Syntax *syntax, NodeId name) {
    return node_previous(syntax, name) != NO_NODE;
}

static const NodeRule rules[] = {
    {ROLE_FUNCTION, .kinds = "method_declaration constructor_declaration compact_constructor_declaration"},
    {ROLE_LAMBDA, .kinds = "lambda_expression"},
    {ROLE_SCOPE,
     .kinds =
         "class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration enum_constant"},
    {ROLE_BOUND_NAME, .parent = "variable_declarator", .field = "name"},
    {ROLE_BOUND_NAME, .parent = "assignment_expression", .field = "left"},
    {ROLE_WRAPPER, .kinds = "cast_expression"},
    {ROLE_NOT_PARAMETER, .kinds = "receiver_parameter"},

    {ROLE_IF, .kinds = "if_statement"},
    {ROLE_ELSE, .kinds = "'else'"},
    {ROLE_CONDITIONAL, .kinds = "'?'", .parent = "ternary_expression"},
    {ROLE_LOOP, .kinds = "for_statement enhanced_for_statement while_statement do_statement"},
    {ROLE_SWITCH, .kinds = "switch_expression"},
    {ROLE_CASE, .kinds = "switch_label", .when = is_case},
    {ROLE_CLAUSE, .kinds = "guard"},
    {ROLE_CATCH, .kinds = "catch_clause"},
    {ROLE_AND, .kinds = "'&&'"},
    {ROLE_OR, .kinds = "'||'"},
    {ROLE_JUMP, .kinds = "break_statement continue_statement", .when = has_label},
    {ROLE_PARENTHESES, .kinds = "parenthesized_expression"},
    {ROLE_BODY, .parent = "if_statement", .field = "consequence"},
    {ROLE_BODY, .parent = "ternary_expression", .field = "consequence alternative"},
    {ROLE_BODY,
     .parent =
         "for_statement enhanced_for_statement while_statement do_statement switch_expression catch_clause lambda_expression",
     .field = "body"},

    {ROLE_COMMENT, .kinds = "line_comment block_comment"},
    {ROLE_VARIABLE, .kinds = "identifier"},
    {ROLE_NAME, .kinds = "type_identifier"},
    {ROLE_NAME, .kinds = "identifier", .parent = "annotation marker_annotation element_value_pair"},
    {ROLE_NAME, .kinds = "identifier", .parent = "method_reference", .when = is_referenced_method},
    {ROLE_LITERAL,
     .kinds =
         "string_literal character_literal decimal_integer_literal hex_integer_literal octal_integer_literal binary_integer_literal decimal_floating_point_literal hex_floating_point_literal true false null_literal"},

    {ROLE_DECLARATION,
     .kinds =
         "package_declaration import_declaration module_declaration annotation_type_element_declaration"},
    {ROLE_COLLECTION, .kinds = "array_initializer element_value_array_initializer"},
    {ROLE_STATEMENT,
     .kinds = "expression_statement local_variable_declaration field_declaration constant_declaration"},
    {0},
};

static void read_import(Links *links, NodeId statement) {
    const Syntax *syntax = links->syntax;
    NodeId path = node_first_named(syntax, statement);
    Str target = links_join(links, node_text(syntax, path), "", str_of(""));
    bool is_wildcard = node_child(syntax, statement, "asterisk");
    unsigned flags = (is_wildcard ? IMPORT_WILDCARD : 0) |
                     (str_starts(target, "java.") || str_starts(target, "javax.") ? IMPORT_STANDARD : 0);
    links_add(links, statement, is_wildcard ? NO_NODE : node_field(syntax, path, "name"), target,
              SCHEME_PACKAGE, flags);
}

/* Frameworks call what is annotated, and serialization what has one of these names. */
static bool is_private(const Syntax *syntax, NodeId method) {
    NodeId modifiers = node_child(syntax, method, "modifiers");
    return node_child(syntax, modifiers, "private") && !node_first_named(syntax, modifiers) &&
           !str_in(node_text(syntax, node_field(syntax, method, "name")),
                   "readObject readObjectNoData readResolve writeObject writeReplace");
}

/* JUnit takes a test's arguments from the method of the same name, unless the annotation names another. */
static void note_default_factories(Links *links) {
    Outline *outline = links->outline;
    for (size_t i = 0; i < outline->functions.count; i++) {
        const OutlineFunction *function = &outline->functions.items[i];
        Span name = {function->name_offset, function->name_offset + (uint32_t)function->name.size};
        if (!function->is_lambda &&
            str_contains(str_slice(outline->text, function->span.start, name.start), "@MethodSource"))
            array_push(links->arena, outline->quoted_code, name);
    }
}

/* Native code can call a private method. */
static void refine(Links *links) {
    note_default_factories(links);
    if (str_contains(links->syntax->text, " native ") ||
        str_contains(links->syntax->text, "@SuppressWarnings(\"unused\")"))
        links_keep_functions(links->outline);
}

static bool has_default(const Syntax *syntax, NodeId arm) {
    return !is_case(syntax, node_first(syntax, arm));
}

static bool inherits(const Syntax *syntax, NodeId class) {
    return node_field(syntax, class, "superclass") || node_is(syntax, class, "interface_declaration");
}

static const NodeRule structure_rules[] = {
    {ROLE_BLOCK, .kinds = "block constructor_body switch_block_statement_group"},
    {ROLE_EXIT,
     .kinds = "return_statement throw_statement break_statement continue_statement yield_statement"},
    {ROLE_BREAK, .kinds = "break_statement yield_statement"},
    {ROLE_ARM, .parent = "if_statement", .field = "consequence alternative"},
    {ROLE_FALLBACK, .parent = "if_statement", .field = "alternative"},
    {ROLE_ARM | ROLE_FALLBACK, .parent = "try_statement try_with_resources_statement", .field = "body"},
    {ROLE_ARM | ROLE_TAIL, .kinds = "catch_clause switch_rule"},
    {ROLE_ARM, .kinds = "switch_block_statement_group", .when = is_last_named},
    {ROLE_FALLBACK, .kinds = "switch_block_statement_group switch_rule", .when = has_default},
    {ROLE_TAIL, .kinds = "switch_expression"},

    {ROLE_PARTIAL, .kinds = "class_declaration interface_declaration", .when = inherits},
    {ROLE_IMPORT, .kinds = "import_declaration"},
    {ROLE_PACKAGE, .kinds = "package_declaration"},
    {ROLE_CLASS,
     .kinds =
         "class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration"},
    {ROLE_FILE_PRIVATE, .kinds = "method_declaration", .when = is_private},
    {0},
};

const Language language_java = {
    .id = "java",
    .extensions = "java",
    .interpreters = "",
    .separator = ".",
    .grammar = tree_sitter_java,
    .rules = {rules, structure_rules},
    .lowering = &lowering_java,
    .naming = NAMING_IMPLIES_THIS,
    .read_import = read_import,
    .refine = refine,
    .read = language_read_whole,
};

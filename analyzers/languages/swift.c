/* Swift. Its grammar has no node for a block or a list of parameters. */
#include "analyzers/languages/respell/swift.h"
#include "analyzers/languages/terms/terms.h"
#include "analyzers/syntax/definitions.h"
#include "analyzers/syntax/links.h"

const TSLanguage *tree_sitter_swift(void);

static bool has_braces(const Syntax *syntax, NodeId accessor) {
    return node_child(syntax, accessor, "{") != NO_NODE;
}

static bool is_only_getter(const Syntax *syntax, NodeId braces) {
    return node_child(syntax, braces, "statements") != NO_NODE;
}

static bool is_computed(const Syntax *syntax, NodeId declaration) {
    return is_only_getter(syntax, node_child(syntax, declaration, "computed_property"));
}

static bool has_accessors(const Syntax *syntax, NodeId declaration) {
    return node_child(syntax, declaration, "computed_property willset_didset_block") &&
           !is_computed(syntax, declaration);
}

static bool is_stored(const Syntax *syntax, NodeId declaration) {
    return !node_child(syntax, declaration, "computed_property willset_didset_block");
}

static bool is_case(const Syntax *syntax, NodeId entry) {
    return !node_child(syntax, entry, "default_keyword") &&
           (!str_is(node_text(syntax, node_child(syntax, entry, "switch_pattern")), "_") ||
            node_child(syntax, entry, "where_keyword"));
}

static bool is_labelled_jump(const Syntax *syntax, NodeId jump) {
    return node_is(syntax, node_first(syntax, jump), "break continue") && node_first_named(syntax, jump);
}

/* By convention a capital starts a type. */
static bool is_capitalised(const Syntax *syntax, NodeId word) {
    return is_upper(node_text(syntax, word).data[0]);
}

static const NodeRule rules[] = {
    {ROLE_FUNCTION, .kinds = "function_declaration init_declaration deinit_declaration"},
    {ROLE_FUNCTION | ROLE_HAS_BODY,
     .kinds = "computed_getter computed_setter computed_modify willset_clause didset_clause",
     .when = has_braces},
    {ROLE_FUNCTION | ROLE_HAS_BODY, .kinds = "property_declaration subscript_declaration",
     .when = is_computed},
    {ROLE_LAMBDA | ROLE_HAS_BODY, .kinds = "lambda_literal"},
    {ROLE_SCOPE, .kinds = "class_declaration protocol_declaration"},
    {ROLE_SCOPE, .kinds = "property_declaration subscript_declaration", .when = has_accessors},
    {ROLE_OWN_NAME, .kinds = "'deinit' 'subscript' 'willSet' 'didSet'",
     .parent = "deinit_declaration subscript_declaration willset_clause didset_clause"},
    {ROLE_OWN_NAME, .kinds = "getter_specifier setter_specifier modify_specifier"},
    {ROLE_BOUND_NAME, .kinds = "pattern", .parent = "property_declaration"},
    {ROLE_BOUND_NAME, .parent = "assignment", .field = "target"},

    {ROLE_IF, .kinds = "if_statement guard_statement"},
    {ROLE_ELSE, .kinds = "else", .parent = "if_statement"},
    {ROLE_CONDITIONAL, .kinds = "ternary_expression"},
    {ROLE_LOOP, .kinds = "for_statement while_statement repeat_while_statement"},
    {ROLE_SWITCH, .kinds = "switch_statement"},
    {ROLE_CASE, .kinds = "switch_entry", .when = is_case},
    {ROLE_CLAUSE, .kinds = "where_keyword", .parent = "switch_entry"},
    {ROLE_CLAUSE, .kinds = "where_clause", .parent = "for_statement catch_block"},
    {ROLE_CATCH, .kinds = "catch_block"},
    {ROLE_AND, .kinds = "'&&'", .parent = "conjunction_expression"},
    {ROLE_OR, .kinds = "'||'", .parent = "disjunction_expression"},
    {ROLE_DEFAULTING, .kinds = "'?\?'", .parent = "nil_coalescing_expression"},
    {ROLE_JUMP, .kinds = "control_transfer_statement", .when = is_labelled_jump},
    {ROLE_PARENTHESES, .kinds = "tuple_expression"},
    {ROLE_BODY, .kinds = "switch_entry"},
    {ROLE_BODY, .kinds = "statements",
     .parent =
         "if_statement guard_statement for_statement while_statement repeat_while_statement catch_block lambda_literal"},
    {ROLE_BODY, .parent = "ternary_expression", .field = "if_true if_false"},

    {ROLE_COMMENT, .kinds = "comment multiline_comment shebang_line"},
    {ROLE_LITERAL | ROLE_LAYOUT, .kinds = "directive"},
    {ROLE_VARIABLE, .kinds = "simple_identifier"},
    {ROLE_NAME, .kinds = "type_identifier"},
    {ROLE_NAME, .kinds = "simple_identifier", .when = is_capitalised},
    {ROLE_NAME, .kinds = "simple_identifier", .parent = "value_argument_label"},
    {ROLE_NAME, .parent = "parameter", .field = "external_name"},
    {ROLE_LITERAL,
     .kinds =
         "line_string_literal multi_line_string_literal raw_string_literal line_str_text multi_line_str_text str_escaped_char regex_literal integer_literal real_literal hex_literal oct_literal bin_literal boolean_literal 'nil'"},
    {ROLE_EMBEDDED, .kinds = "interpolated_expression raw_str_interpolation"},

    {ROLE_DECLARATION,
     .kinds = "import_declaration protocol_body typealias_declaration enum_entry operator_declaration"},
    {ROLE_COLLECTION, .kinds = "array_literal dictionary_literal"},
    {ROLE_STATEMENT, .kinds = "assignment"},
    {ROLE_STATEMENT, .kinds = "property_declaration", .when = is_stored},
    {ROLE_STATEMENT, .kinds = "call_expression", .parent = "source_file statements"},
    {0},
};

static void describe(OutlineFunction *function, const Syntax *syntax, NodeId node) {
    NodeId list = node, signature = node_child(syntax, node, "lambda_function_type");
    if (signature)
        list = node_child(syntax, signature, "lambda_function_type_parameters");
    for (NodeId child = node_first(syntax, list); child; child = node_next(syntax, child))
        function->parameters += node_is(syntax, child, "parameter lambda_parameter");
    NodeId open = node_child(syntax, node, "("), close = node_child(syntax, node, ")");
    function->signature = open && close > open
                              ? (Span){syntax->nodes[open].span.start, syntax->nodes[close].span.end}
                              : syntax->nodes[signature].span;
}

static void read_import(Links *links, NodeId statement) {
    const Syntax *syntax = links->syntax;
    Str module = node_text(syntax, node_first(syntax, node_child(syntax, statement, "identifier")));
    links_add(links, statement, NO_NODE, module, SCHEME_SWIFT, 0);
}

/* The runtime calls what has an attribute, and syntax what has one of these names. */
static bool is_private(const Syntax *syntax, NodeId function) {
    Str words = node_text(syntax, node_child(syntax, function, "modifiers")),
        name = node_text(syntax, node_field(syntax, function, "name"));
    return (str_starts(words, "private") || str_contains(words, " private")) && !str_contains(words, "@") &&
           !str_contains(words, "override") && name.size && is_word_byte(name.data[0]) &&
           !str_starts(name, "build") &&
           !str_in(name, "appendInterpolation callAsFunction dynamicallyCall main");
}

static bool is_exit(const Syntax *syntax, NodeId jump) {
    return !node_is(syntax, node_first(syntax, jump), "yield");
}

static bool follows_else(const Syntax *syntax, NodeId node) {
    NodeId before = node_previous(syntax, node);
    return node_is(syntax, before, "else") || node_is(syntax, node_previous(syntax, before), "else");
}

/* An empty block has no node, and so could not stand in the way. */
static bool has_both_arms(const Syntax *syntax, NodeId arm) {
    NodeId brace = node_child(syntax, node_parent(syntax, arm), "{");
    return follows_else(syntax, arm) && node_is(syntax, node_next(syntax, brace), "statements");
}

/* With a directive in between, the exit may not be compiled when the rest is. */
static void refine(Links *links) {
    DeadCodeList *list = &links->outline->dead_code;
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (!str_contains(
                str_slice(links->outline->text, list->items[i].cause.start, list->items[i].span.start), "#e"))
            list->items[kept++] = list->items[i];
    list->count = kept;
}

static bool is_extension(const Syntax *syntax, NodeId declaration) {
    return node_is(syntax, node_field(syntax, declaration, "declaration_kind"), "extension");
}

static bool is_type(const Syntax *syntax, NodeId declaration) {
    return !is_extension(syntax, declaration);
}

static const NodeRule structure_rules[] = {
    {ROLE_BLOCK, .kinds = "statements"},
    {ROLE_EXIT, .kinds = "control_transfer_statement", .when = is_exit},
    {ROLE_ARM, .kinds = "statements if_statement", .parent = "if_statement"},
    {ROLE_FALLBACK, .kinds = "statements if_statement", .parent = "if_statement", .when = has_both_arms},
    {ROLE_HOISTED, .kinds = "function_declaration class_declaration typealias_declaration"},
    {ROLE_ENTRY, .kinds = "directive"},

    /* Any file may extend a type. */
    {ROLE_CLASS | ROLE_PARTIAL, .kinds = "class_declaration protocol_declaration", .when = is_type},
    {ROLE_IMPORT, .kinds = "import_declaration"},
    {ROLE_FILE_PRIVATE, .kinds = "function_declaration", .when = is_private},
    {0},
};

const Language language_swift = {
    .id = "swift",
    .extensions = "swift",
    .interpreters = "swift",
    .separator = ".",
    .grammar = tree_sitter_swift,
    .rules = {rules, structure_rules},
    .lowering = &lowering_swift,
    .naming = NAMING_IMPLIES_THIS,
    .describe = describe,
    .read_import = read_import,
    .refine = refine,
    .respell = respell_swift,
    .read = language_read_whole,
};

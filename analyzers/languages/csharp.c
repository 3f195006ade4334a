/* C#. The grammar takes `#if` only around whole members, statements and expressions, so the directives
 * are found here and it never sees them. */
#include "analyzers/languages/terms/terms.h"
#include "analyzers/syntax/flow.h"
#include "analyzers/syntax/links.h"
#include "analyzers/syntax/read_branches.h"

const TSLanguage *tree_sitter_c_sharp(void);

static size_t size_through(Str text, size_t start, const char *closer) {
    return min_size(start + str_find(str_from(text, start), closer) + strlen(closer), text.size);
}

static size_t count_quotes(Str text) {
    size_t count = 0;
    while (count < text.size && text.data[count] == '"')
        count++;
    return count;
}

static size_t raw_string_size(Str text) {
    size_t fence = count_quotes(text), size = fence;
    for (size_t quotes = 0; size < text.size && quotes < fence; size++)
        quotes = text.data[size] == '"' ? quotes + 1 : 0;
    return size;
}

static size_t verbatim_string_size(Str text) {
    size_t size = size_through(text, str_find(text, "\"") + 1, "\"");
    while (size < text.size && text.data[size] == '"')
        size = size_through(text, size + 1, "\"");
    return size;
}

static size_t quoted_size(Str text) {
    size_t size = 1;
    while (size < text.size && text.data[size] != text.data[0] && text.data[size] != '\n')
        size += text.data[size] == '\\' ? 2 : 1;
    return min_size(size + 1, text.size);
}

/* Of the comment or literal that the text starts with, else 1. */
static size_t opaque_size(Str text) {
    if (str_starts(text, "//"))
        return size_through(text, 2, "\n");
    if (str_starts(text, "/*"))
        return size_through(text, 2, "*/");
    if (str_starts(text, "@\"") || str_starts(text, "@$\""))
        return verbatim_string_size(text);
    if (str_starts(text, "\"\"\""))
        return raw_string_size(text);
    return text.data[0] == '"' || text.data[0] == '\'' ? quoted_size(text) : 1;
}

static SpanList find_directives(Str text, Arena *arena) {
    SpanList directives = {0};
    bool starts_line = true;
    for (size_t at = 0; at < text.size;) {
        Str rest = str_from(text, at);
        if (starts_line && rest.data[0] == '#') {
            Str line = str_slice(rest, 0, str_find(rest, "\n"));
            size_t end = at + str_trim(str_slice(line, 0, str_find(line, "//"))).size;
            array_push(arena, directives, (Span){(uint32_t)at, (uint32_t)end});
            at = end;
        } else {
            at += opaque_size(rest);
        }
        starts_line = text.data[at - 1] == '\n' || (starts_line && is_space(rest.data[0]));
    }
    return directives;
}

static bool read_csharp(Outline *outline, Parser *parser, Arena *arena) {
    return language_read_branches(outline, find_directives(outline->text, arena), parser, arena);
}

static bool has_arrow_body(const Syntax *syntax, NodeId property) {
    return node_child(syntax, property, "arrow_expression_clause") != NO_NODE;
}

static bool has_accessors(const Syntax *syntax, NodeId property) {
    return node_field(syntax, property, "accessors") != NO_NODE;
}

static bool follows_name_part(const Syntax *syntax, NodeId node) {
    return node_has(syntax, node_previous(syntax, node), ROLE_OWN_NAME) &&
           !node_is(syntax, node, "parameter_list");
}

static bool is_extended(const Syntax *syntax, NodeId parameter) {
    for (NodeId child = node_first(syntax, parameter); child; child = node_next(syntax, child))
        if (node_is(syntax, child, "modifier") && str_is(node_text(syntax, child), "this"))
            return true;
    return false;
}

/* `default`, `_` and `var name` take whatever is left. */
static bool is_refutable(const Syntax *syntax, NodeId arm) {
    NodeId pattern = node_first_named(syntax, arm);
    bool only_binds = node_is(syntax, pattern, "declaration_pattern var_pattern") &&
                      str_is(node_text(syntax, node_first(syntax, pattern)), "var") &&
                      !node_child(syntax, pattern, "parenthesized_variable_designation");
    return !node_is(syntax, node_first(syntax, arm), "default") && !only_binds &&
           !str_is(node_text(syntax, pattern), "_");
}

/* By convention a capital starts a type or a member. A method that is called may be the one being defined. */
static bool is_type_or_member(const Syntax *syntax, NodeId name) {
    return is_upper(node_text(syntax, name).data[0]) &&
           !node_is(syntax, node_parent(syntax, name), "invocation_expression");
}

static const NodeRule rules[] = {
    {ROLE_FUNCTION,
     .kinds =
         "method_declaration constructor_declaration destructor_declaration operator_declaration conversion_operator_declaration local_function_statement accessor_declaration"},
    {ROLE_FUNCTION | ROLE_HAS_BODY, .kinds = "property_declaration indexer_declaration",
     .when = has_arrow_body},
    {ROLE_LAMBDA | ROLE_HAS_BODY, .kinds = "lambda_expression anonymous_method_expression"},
    {ROLE_SCOPE, .kinds = "class_declaration struct_declaration interface_declaration record_declaration"},
    {ROLE_SCOPE, .kinds = "property_declaration indexer_declaration event_declaration",
     .when = has_accessors},
    {ROLE_OWN_NAME, .kinds = "'operator' 'this' '~'",
     .parent =
         "operator_declaration conversion_operator_declaration indexer_declaration destructor_declaration"},
    {ROLE_OWN_NAME, .parent = "operator_declaration conversion_operator_declaration destructor_declaration",
     .when = follows_name_part},
    {ROLE_BOUND_NAME, .parent = "variable_declarator property_declaration", .field = "name"},
    {ROLE_BOUND_NAME, .parent = "assignment_expression", .field = "left"},
    {ROLE_WRAPPER, .kinds = "cast_expression"},
    {ROLE_NOT_PARAMETER, .kinds = "parameter", .when = is_extended},
    /* The parts of `params T[] name` stand directly in the list. */
    {ROLE_NOT_PARAMETER, .parent = "parameter_list bracketed_parameter_list", .field = "type"},
    {ROLE_NOT_PARAMETER, .kinds = "attribute_list"},

    {ROLE_IF, .kinds = "if_statement"},
    {ROLE_ELSE, .kinds = "'else'"},
    {ROLE_CONDITIONAL, .kinds = "'?'", .parent = "conditional_expression"},
    {ROLE_LOOP, .kinds = "for_statement foreach_statement while_statement do_statement"},
    {ROLE_SWITCH, .kinds = "switch_statement switch_expression"},
    {ROLE_CASE, .kinds = "switch_section switch_expression_arm", .when = is_refutable},
    {ROLE_CLAUSE, .kinds = "when_clause catch_filter_clause from_clause join_clause where_clause"},
    {ROLE_CATCH, .kinds = "catch_clause"},
    {ROLE_AND, .kinds = "'&&' 'and'"},
    {ROLE_OR, .kinds = "'||' 'or'"},
    {ROLE_DEFAULTING, .kinds = "'?\?' '?\?='"},
    {ROLE_JUMP, .kinds = "goto_statement"},
    {ROLE_PARENTHESES, .kinds = "parenthesized_expression parenthesized_pattern"},
    {ROLE_BODY, .kinds = "switch_expression_arm"},
    {ROLE_BODY, .kinds = "block", .parent = "anonymous_method_expression"},
    {ROLE_BODY, .parent = "if_statement", .field = "consequence"},
    {ROLE_BODY, .parent = "conditional_expression", .field = "consequence alternative"},
    {ROLE_BODY,
     .parent =
         "for_statement foreach_statement while_statement do_statement switch_statement catch_clause lambda_expression",
     .field = "body"},

    {ROLE_COMMENT, .kinds = "comment"},
    {ROLE_VARIABLE, .kinds = "identifier implicit_parameter"},
    {ROLE_NAME, .kinds = "identifier", .when = is_type_or_member},
    {ROLE_NAME, .kinds = "identifier", .field = "type returns"},
    {ROLE_NAME, .parent = "argument attribute_argument member_access_expression", .field = "name"},
    {ROLE_LITERAL,
     .kinds =
         "string_literal verbatim_string_literal raw_string_literal interpolated_string_expression string_content escape_sequence character_literal integer_literal real_literal boolean_literal null_literal"},
    {ROLE_EMBEDDED, .kinds = "interpolation"},

    {ROLE_DECLARATION,
     .kinds =
         "using_directive extern_alias_directive file_scoped_namespace_declaration global_attribute attribute_list enum_declaration delegate_declaration event_field_declaration"},
    {ROLE_COLLECTION, .kinds = "initializer_expression collection_expression"},
    {ROLE_STATEMENT,
     .kinds = "expression_statement local_declaration_statement field_declaration property_declaration"},
    {0},
};

/* Only an alias brings in a name that can be looked for. */
static void read_import(Links *links, NodeId directive) {
    const Syntax *syntax = links->syntax;
    NodeId alias = node_field(syntax, directive, "name");
    Str path =
        node_text(syntax, alias ? node_next_named(syntax, alias) : node_first_named(syntax, directive));
    path = str_from(path, str_starts(path, "global::") ? strlen("global::") : 0);
    /* `[Test]` can stand for TestAttribute. */
    bool is_kept = node_child(syntax, directive, "global") || str_ends(node_text(syntax, alias), "Attribute");
    unsigned flags = IMPORT_WILDCARD | IMPORT_USES_IMPORTS | (is_kept ? IMPORT_KEPT : 0);
    links_add(links, directive, alias, str_slice(path, 0, str_find(path, "<")), SCHEME_PACKAGE, flags);
}

static bool has_modifier(const Syntax *syntax, NodeId node, const char *modifiers) {
    for (NodeId child = node_first(syntax, node); child; child = node_next(syntax, child))
        if (node_is(syntax, child, "modifier") && str_in(node_text(syntax, child), modifiers))
            return true;
    return false;
}

/* Markup names the methods of a partial class, and ASP.NET calls those with an underscore. */
static bool is_private(const Syntax *syntax, NodeId method) {
    NodeId class = node_parent(syntax, node_parent(syntax, method));
    Str name = node_text(syntax, node_field(syntax, method, "name"));
    return node_is(syntax, class, "class_declaration struct_declaration record_declaration") &&
           !has_modifier(syntax, class, "partial") &&
           !has_modifier(syntax, method, "public protected internal") &&
           !node_child(syntax, method, "attribute_list explicit_interface_specifier") &&
           !str_in(name, "Main Deconstruct PrintMembers") && !str_contains(name, "_") &&
           !str_starts(name, "ShouldSerialize") && !str_starts(name, "Reset");
}

static void refine(Links *links) {
    Outline *outline = links->outline;

    /* Unity calls private methods by their names. */
    if (str_contains(outline->text, "UnityE") || str_contains(outline->text, "MonoBehaviour"))
        links_keep_functions(outline);
}

static bool is_default(const Syntax *syntax, NodeId section) {
    return node_is(syntax, node_first(syntax, section), "default");
}

static bool is_yield_break(const Syntax *syntax, NodeId statement) {
    return node_child(syntax, statement, "break") != NO_NODE;
}

/* By convention an interface, which brings no state, is called IName. */
static bool inherits(const Syntax *syntax, NodeId class) {
    Str base = node_text(syntax, node_first_named(syntax, node_child(syntax, class, "base_list")));
    return has_modifier(syntax, class, "partial") ||
           (base.size > 1 && !(base.data[0] == 'I' && is_upper(base.data[1])));
}

static const NodeRule structure_rules[] = {
    {ROLE_BLOCK, .kinds = "block switch_section"},
    {ROLE_EXIT,
     .kinds = "return_statement throw_statement break_statement continue_statement goto_statement"},
    {ROLE_EXIT, .kinds = "yield_statement", .when = is_yield_break},
    /* An unreachable `yield` still makes its method an iterator. */
    {ROLE_HOISTED, .kinds = "local_function_statement empty_statement yield_statement"},
    {ROLE_BREAK, .kinds = "break_statement"},
    {ROLE_ARM, .parent = "if_statement", .field = "consequence alternative"},
    {ROLE_FALLBACK, .parent = "if_statement", .field = "alternative"},
    {ROLE_ARM | ROLE_FALLBACK, .parent = "try_statement", .field = "body"},
    {ROLE_ARM | ROLE_TAIL, .kinds = "catch_clause"},
    {ROLE_ARM, .kinds = "switch_section", .when = is_last_named},
    {ROLE_FALLBACK, .kinds = "switch_section", .when = is_default},
    {ROLE_TAIL, .kinds = "switch_statement"},
    {ROLE_LABEL, .kinds = "labeled_statement"},

    {ROLE_PARTIAL, .kinds = "class_declaration struct_declaration record_declaration", .when = inherits},
    {ROLE_IMPORT, .kinds = "using_directive"},
    {ROLE_PACKAGE, .kinds = "namespace_declaration file_scoped_namespace_declaration"},
    {ROLE_SCOPE | ROLE_CLASS,
     .kinds =
         "class_declaration struct_declaration interface_declaration record_declaration enum_declaration"},
    {ROLE_FILE_PRIVATE, .kinds = "method_declaration", .when = is_private},
    {ROLE_FILE_PRIVATE, .kinds = "local_function_statement"},
    {0},
};

const Language language_csharp = {
    .id = "csharp",
    .extensions = "cs csx",
    .interpreters = "dotnet-script",
    .separator = ".",
    .grammar = tree_sitter_c_sharp,
    .rules = {rules, structure_rules},
    .lowering = &lowering_csharp,
    .naming = NAMING_IMPLIES_THIS,
    .read_import = read_import,
    .refine = refine,
    .read = read_csharp,
    .parses_in_pieces = true,
};

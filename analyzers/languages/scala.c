/* Scala 2 and 3. Every operator is a method, so the grammar tells them apart only by their text. */
#include "analyzers/languages/terms/terms.h"
#include "analyzers/syntax/links.h"

const TSLanguage *tree_sitter_scala(void);

static bool is_and(const Syntax *syntax, NodeId sign) {
    return str_is(node_text(syntax, sign), "&&");
}

static bool is_or(const Syntax *syntax, NodeId sign) {
    return str_is(node_text(syntax, sign), "||");
}

static bool is_handler(const Syntax *syntax, NodeId clause) {
    return node_is(syntax, node_parent(syntax, node_parent(syntax, clause)), "catch_clause");
}

static bool is_one_handler(const Syntax *syntax, NodeId clause) {
    return !node_child(syntax, clause, "case_block indented_cases");
}

static bool is_partial_function(const Syntax *syntax, NodeId cases) {
    return !node_is(syntax, node_parent(syntax, cases), "catch_clause match_expression") &&
           node_first_named(syntax, cases);
}

/* One case only takes its argument apart. */
static bool chooses(const Syntax *syntax, NodeId cases) {
    return is_partial_function(syntax, cases) && node_next_named(syntax, node_first_named(syntax, cases));
}

static bool is_arm(const Syntax *syntax, NodeId clause) {
    NodeId cases = node_parent(syntax, clause);
    return node_is(syntax, node_parent(syntax, cases), "match_expression") ||
           node_has(syntax, cases, ROLE_SWITCH);
}

static bool is_catch_all(const Syntax *syntax, NodeId clause) {
    NodeId pattern = node_field(syntax, clause, "pattern");
    return !node_child(syntax, clause, "guard") &&
           (node_is(syntax, pattern, "wildcard") ||
            (node_is(syntax, pattern, "identifier") && is_lower(node_text(syntax, pattern).data[0])));
}

static bool is_case(const Syntax *syntax, NodeId clause) {
    return is_arm(syntax, clause) && !is_catch_all(syntax, clause);
}

static bool is_later_generator(const Syntax *syntax, NodeId arrow) {
    return node_previous(syntax, node_parent(syntax, arrow)) != NO_NODE;
}

static bool follows_arrow(const Syntax *syntax, NodeId node) {
    return node_is(syntax, node_previous(syntax, node), "=>");
}

static bool has_parameters(const Syntax *syntax, NodeId argument) {
    return node_field(syntax, argument, "lambda_start") != NO_NODE;
}

static bool is_bound_at_once(const Syntax *syntax, NodeId block) {
    return node_is(syntax, node_first_named(syntax, block), "lambda_expression");
}

/* By convention a capital starts a type, an object or a constant. */
static bool is_capitalised(const Syntax *syntax, NodeId word) {
    return is_upper(node_text(syntax, word).data[0]);
}

static bool names_argument(const Syntax *syntax, NodeId name) {
    return node_is(syntax, node_parent(syntax, node_parent(syntax, name)), "arguments");
}

static bool builds_collection(const Syntax *syntax, NodeId arguments) {
    return str_in(node_text(syntax, node_previous(syntax, arguments)), "Array List Map Seq Set Vector");
}

static const NodeRule rules[] = {
    {ROLE_FUNCTION, .kinds = "function_definition"},
    {ROLE_LAMBDA | ROLE_HAS_BODY, .kinds = "lambda_expression"},
    {ROLE_LAMBDA | ROLE_HAS_BODY, .kinds = "colon_argument", .when = has_parameters},
    {ROLE_LAMBDA | ROLE_HAS_BODY, .kinds = "case_block indented_cases", .when = is_partial_function},
    {ROLE_SCOPE,
     .kinds =
         "class_definition object_definition trait_definition enum_definition package_object given_definition"},
    {ROLE_BOUND_NAME, .parent = "val_definition var_definition", .field = "pattern"},
    {ROLE_WRAPPER, .kinds = "block indented_block", .when = is_bound_at_once},

    {ROLE_IF, .kinds = "if_expression"},
    {ROLE_ELSE, .kinds = "'else'"},
    {ROLE_LOOP, .kinds = "for_expression while_expression do_while_expression"},
    {ROLE_SWITCH, .kinds = "match_expression"},
    {ROLE_SWITCH, .kinds = "case_block indented_cases", .when = chooses},
    {ROLE_CASE, .kinds = "case_clause", .when = is_case},
    {ROLE_CATCH, .kinds = "case_clause", .when = is_handler},
    {ROLE_CATCH, .kinds = "catch_clause", .when = is_one_handler},
    {ROLE_CLAUSE, .kinds = "guard"},
    {ROLE_CLAUSE, .kinds = "'<-'", .parent = "enumerator", .when = is_later_generator},
    {ROLE_AND, .kinds = "operator_identifier", .parent = "infix_expression", .when = is_and},
    {ROLE_OR, .kinds = "operator_identifier", .parent = "infix_expression", .when = is_or},
    /* The grammar knows no precedence, so a comparison may stand between two operators of one run. */
    {ROLE_PARENTHESES, .kinds = "parenthesized_expression infix_expression"},
    {ROLE_BODY, .parent = "if_expression", .field = "consequence"},
    {ROLE_BODY, .parent = "for_expression while_expression do_while_expression catch_clause case_clause",
     .field = "body"},
    {ROLE_BODY, .parent = "lambda_expression colon_argument", .when = follows_arrow},

    {ROLE_COMMENT, .kinds = "comment block_comment"},
    {ROLE_VARIABLE, .kinds = "identifier"},
    {ROLE_NAME, .kinds = "type_identifier"},
    {ROLE_NAME, .kinds = "identifier", .when = is_capitalised},
    {ROLE_NAME, .kinds = "identifier", .parent = "infix_expression", .field = "operator"},
    {ROLE_NAME, .kinds = "identifier", .parent = "assignment_expression", .field = "left",
     .when = names_argument},
    {ROLE_LITERAL,
     .kinds =
         "string interpolated_string xml_literal character_literal integer_literal floating_point_literal boolean_literal null_literal"},

    {ROLE_DECLARATION,
     .kinds =
         "import_declaration export_declaration package_identifier function_declaration val_declaration type_definition class_parameters enum_case_definitions"},
    {ROLE_COLLECTION, .kinds = "arguments", .when = builds_collection},
    {ROLE_STATEMENT, .kinds = "val_definition var_definition"},
    {ROLE_STATEMENT, .kinds = "call_expression assignment_expression",
     .parent = "block indented_block template_body"},
    {0},
};

/* A method may have several lists, of which the compiler fills the implicit one. */
static void describe(OutlineFunction *function, const Syntax *syntax, NodeId node) {
    if (!node_is(syntax, node, "function_definition"))
        return;
    function->parameters = 0;
    for (NodeId list = node_first(syntax, node); list; list = node_next(syntax, list)) {
        if (!node_is(syntax, list, "parameters"))
            continue;
        uint32_t count = 0;
        for (NodeId entry = node_first_named(syntax, list); entry; entry = node_next_named(syntax, entry))
            count++;
        function->parameters += count;
        function->spared_parameters += node_child(syntax, list, "implicit using") ? count : 0;
        function->signature.end = syntax->nodes[list].span.end;
    }
}

/* Any name may be an implicit or a given, which is used without being named. Java has none. */
static void add_selector(Links *links, NodeId statement, Str path, NodeId selector) {
    const Syntax *syntax = links->syntax;
    bool is_name = node_is(syntax, selector, "identifier"),
         is_renamed = node_field(syntax, selector, "alias");
    NodeId name = is_name ? selector : node_field(syntax, selector, "alias");
    Str target = links_join(links, path, ".",
                            node_text(syntax, is_renamed ? node_field(syntax, selector, "name") : name));
    Str top = str_slice(target, 0, str_find(target, "."));
    unsigned flags = IMPORT_USES_IMPORTS | (name ? 0 : IMPORT_WILDCARD) |
                     (str_in(top, "java javax scala") ? IMPORT_STANDARD : 0) |
                     (str_in(top, "java javax") ? 0 : IMPORT_KEPT);
    links_add(links, statement, node_is(syntax, name, "identifier") ? name : NO_NODE, target, SCHEME_PACKAGE,
              flags);
}

static void read_import(Links *links, NodeId statement) {
    const Syntax *syntax = links->syntax;
    Str path = str_of("");
    for (NodeId part = node_first_named(syntax, statement); part; part = node_next_named(syntax, part)) {
        if (node_is(syntax, node_next(syntax, part), ".")) {
            path = str_is(node_text(syntax, part), "_root_")
                       ? path
                       : links_join(links, path, ".", node_text(syntax, part));
            continue;
        }
        bool is_list = node_is(syntax, part, "namespace_selectors");
        for (NodeId each = is_list ? node_first_named(syntax, part) : part; each;
             each = is_list ? node_next_named(syntax, each) : NO_NODE)
            add_selector(links, statement, path, each);
        path = str_of("");
    }
}

/* At the top, `private` opens a function to its package. Syntax and serialization call some without naming
 * them. */
static bool is_private(const Syntax *syntax, NodeId function) {
    Str words = node_text(syntax, node_child(syntax, function, "modifiers"));
    NodeId name = node_field(syntax, function, "name");
    return node_parent(syntax, function) != ROOT_NODE && str_contains(words, "private") &&
           (!str_contains(words, "[") || str_contains(words, "[this]")) && !str_contains(words, "implicit") &&
           !node_child(syntax, function, "annotation") && node_is(syntax, name, "identifier") &&
           !str_contains(node_text(syntax, name), "_") &&
           !str_in(
               node_text(syntax, name),
               "apply flatMap foreach map readObject readResolve this unapply unapplySeq update withFilter writeObject writeReplace");
}

static bool inherits(const Syntax *syntax, NodeId class) {
    return node_field(syntax, class, "extend") || !node_is(syntax, class, "class_definition");
}

static const NodeRule structure_rules[] = {
    {ROLE_BLOCK, .kinds = "block indented_block"},
    {ROLE_EXIT, .kinds = "return_expression throw_expression"},
    {ROLE_ARM, .parent = "if_expression", .field = "consequence alternative"},
    {ROLE_FALLBACK, .parent = "if_expression", .field = "alternative"},
    {ROLE_HOISTED, .kinds = "function_definition class_definition object_definition import_declaration"},

    {ROLE_CLASS, .kinds = "class_definition object_definition trait_definition enum_definition"},
    {ROLE_PARTIAL, .kinds = "class_definition object_definition trait_definition enum_definition",
     .when = inherits},
    {ROLE_IMPORT, .kinds = "import_declaration"},
    {ROLE_PACKAGE, .kinds = "package_clause"},
    {ROLE_QUOTED_CODE, .kinds = "interpolated_string xml_literal"},
    {ROLE_FILE_PRIVATE, .kinds = "function_definition", .when = is_private},
    {0},
};

const Language language_scala = {
    .id = "scala",
    .family = "java",
    .extensions = "scala sc sbt",
    .interpreters = "scala scala-cli amm",
    .separator = ".",
    .grammar = tree_sitter_scala,
    .rules = {rules, structure_rules},
    .lowering = &lowering_scala,
    .naming = NAMING_IMPLIES_THIS,
    .describe = describe,
    .read_import = read_import,
    .read = language_read_whole,
};

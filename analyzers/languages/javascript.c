/* JavaScript and TypeScript, whose grammar extends it. */
#include "analyzers/languages/javascript_bindings.h"
#include "analyzers/languages/terms/terms.h"
#include "analyzers/syntax/flow.h"
#include "analyzers/syntax/links.h"
#include "base/hash.h"
#include "base/map.h"

const TSLanguage *tree_sitter_javascript(void);
const TSLanguage *tree_sitter_typescript(void);
const TSLanguage *tree_sitter_tsx(void);
const TSLanguage *tree_sitter_flow(void);

static bool has_label(const Syntax *syntax, NodeId jump) {
    return node_field(syntax, jump, "label") != NO_NODE;
}

static bool exports_names_only(const Syntax *syntax, NodeId statement) {
    return !node_field(syntax, statement, "declaration") && !node_field(syntax, statement, "value");
}

static bool is_require(const Syntax *syntax, NodeId declaration) {
    NodeId value = node_field(syntax, node_first_named(syntax, declaration), "value");
    return str_starts(node_text(syntax, value), "require(");
}

/* `const Button = memo(() => ...)` gives the functions inside a name to be found by. */
static bool is_at_top(const Syntax *syntax, NodeId call) {
    NodeId declarator = node_parent(syntax, call);
    return node_has(syntax, node_first(syntax, declarator), ROLE_VARIABLE) &&
           node_is(syntax, node_parent(syntax, node_parent(syntax, declarator)), "program export_statement");
}

static bool is_this(const Syntax *syntax, NodeId parameter) {
    return node_is(syntax, node_first(syntax, parameter), "this");
}

/* The grammars reject a bare `&` in JSX text and attributes. `|` can stand wherever `&` can, so all
 * are masked as that, and `&&` is told from `||` by how it was written. */
static void mask_ampersands(Mask *mask) {
    char *end = mask->bytes + mask->text.size;
    for (char *at = mask->bytes; (at = memchr(at, '&', (size_t)(end - at))) != NULL;)
        *at = '|';
}

static bool is_and(const Syntax *syntax, NodeId token) {
    return str_starts(node_text(syntax, token), "&");
}

static bool is_or(const Syntax *syntax, NodeId token) {
    return !is_and(syntax, token);
}

/* Formatters put this where they break a line at a space. */
static bool is_jsx_space(const Syntax *syntax, NodeId expression) {
    Str text = node_text(syntax, expression);
    return str_is(text, "{\" \"}") || str_is(text, "{' '}");
}

static const NodeRule shared_rules[] = {
    {ROLE_FUNCTION,
     .kinds =
         "function_declaration function_expression generator_function generator_function_declaration arrow_function method_definition"},
    {ROLE_SCOPE, .kinds = "class_declaration class object"},
    {ROLE_SCOPE, .kinds = "call_expression", .parent = "variable_declarator", .when = is_at_top},
    {ROLE_DECORATOR, .kinds = "decorator", .parent = "class_body"},
    {ROLE_BOUND_NAME, .parent = "variable_declarator", .field = "name"},
    {ROLE_BOUND_NAME, .parent = "pair", .field = "key"},
    {ROLE_BOUND_NAME,
     .parent =
         "assignment_expression augmented_assignment_expression assignment_pattern object_assignment_pattern",
     .field = "left"},

    {ROLE_IF, .kinds = "if_statement"},
    {ROLE_ELSE, .kinds = "'else'"},
    {ROLE_CONDITIONAL, .kinds = "'?'", .parent = "ternary_expression"},
    {ROLE_LOOP, .kinds = "for_statement for_in_statement while_statement do_statement"},
    {ROLE_SWITCH, .kinds = "switch_statement"},
    {ROLE_CASE, .kinds = "switch_case"},
    {ROLE_CATCH, .kinds = "catch_clause"},
    {ROLE_AND, .kinds = "'&&' '||'", .when = is_and},
    {ROLE_OR, .kinds = "'||'", .when = is_or},
    {ROLE_DEFAULTING, .kinds = "'?\?' '?\?=' '&&=' '||='"},
    {ROLE_JUMP, .kinds = "break_statement continue_statement", .when = has_label},
    {ROLE_PARENTHESES, .kinds = "parenthesized_expression"},
    {ROLE_BODY, .parent = "if_statement", .field = "consequence"},
    {ROLE_BODY, .parent = "ternary_expression", .field = "consequence alternative"},
    {ROLE_BODY,
     .parent = "for_statement for_in_statement while_statement do_statement switch_statement catch_clause",
     .field = "body"},

    {ROLE_COMMENT, .kinds = "comment html_comment hash_bang_line"},
    {ROLE_VARIABLE,
     .kinds =
         "identifier shorthand_property_identifier shorthand_property_identifier_pattern statement_identifier"},
    {ROLE_NAME, .kinds = "property_identifier private_property_identifier"},
    {ROLE_LITERAL,
     .kinds =
         "string template_string '`' string_fragment escape_sequence regex number true false null undefined"},
    {ROLE_EMBEDDED, .kinds = "template_substitution"},

    {ROLE_DECLARATION, .kinds = "import_statement"},
    {ROLE_DECLARATION, .kinds = "export_statement", .when = exports_names_only},
    {ROLE_DECLARATION, .kinds = "lexical_declaration variable_declaration", .parent = "program",
     .when = is_require},
    {ROLE_COLLECTION, .kinds = "array object"},
    {ROLE_STATEMENT, .kinds = "expression_statement lexical_declaration variable_declaration"},
    {0},
};

static const NodeRule jsx_rules[] = {
    {ROLE_LITERAL | ROLE_PROSE, .kinds = "jsx_text"},
    {ROLE_LITERAL | ROLE_LAYOUT, .kinds = "jsx_expression", .parent = "jsx_element", .when = is_jsx_space},
    {ROLE_NAME, .parent = "jsx_opening_element jsx_closing_element jsx_self_closing_element",
     .field = "name"},
    {0},
};

static const NodeRule javascript_rules[] = {
    {ROLE_BOUND_NAME, .parent = "field_definition", .field = "property"},
    {ROLE_STATEMENT, .kinds = "field_definition"},
    {0},
};

static const NodeRule typescript_rules[] = {
    {ROLE_SCOPE, .kinds = "internal_module module"},
    {ROLE_BOUND_NAME, .parent = "public_field_definition", .field = "name"},
    {ROLE_BOUND_NAME, .parent = "required_parameter optional_parameter", .field = "pattern"},
    {ROLE_WRAPPER, .kinds = "as_expression satisfies_expression"},
    {ROLE_NOT_PARAMETER, .kinds = "required_parameter", .when = is_this},
    {ROLE_NAME, .kinds = "type_identifier"},
    {ROLE_SCOPE | ROLE_CLASS | ROLE_PARTIAL, .kinds = "abstract_class_declaration interface_declaration"},
    {ROLE_HOISTED,
     .kinds = "interface_declaration type_alias_declaration ambient_declaration function_signature"},
    {ROLE_DECLARATION,
     .kinds =
         "interface_declaration type_alias_declaration enum_declaration ambient_declaration function_signature method_signature abstract_method_signature index_signature import_alias"},
    {ROLE_STATEMENT, .kinds = "public_field_definition"},
    {0},
};

static bool says_type(const Syntax *syntax, NodeId node) {
    NodeId first = node_first(syntax, node);
    return node_is(syntax, first, "type") || node_is(syntax, node_next(syntax, first), "type typeof");
}

/* The name that a node of an import clause or of a destructuring brings in, if it is such a node. */
static NodeId name_brought(const Syntax *syntax, NodeId node) {
    NodeId parent = node_parent(syntax, node);
    if (node_is(syntax, node, "import_specifier export_specifier"))
        return syntax->nodes[node].after - 1;
    bool is_name = node_is(
        syntax, parent,
        "import_clause namespace_import import_require_clause variable_declarator object_pattern pair_pattern");
    return is_name && node_has(syntax, node, ROLE_VARIABLE) ? node : NO_NODE;
}

static void add_names(Links *links, NodeId statement, NodeId clause, Str target, unsigned flags) {
    const Syntax *syntax = links->syntax;
    size_t before = links->outline->imports.count;
    for (NodeId node = clause; node < syntax->nodes[clause].after; node++) {
        NodeId name = name_brought(syntax, node);
        if (name)
            links_add(links, statement, flags & IMPORT_KEPT ? NO_NODE : name, target, SCHEME_NODE,
                      flags | (says_type(syntax, node) ? IMPORT_TYPE_ONLY : 0));
    }
    if (links->outline->imports.count == before)
        links_add(links, statement, NO_NODE, target, SCHEME_NODE, flags);
}

static void read_call(Links *links, NodeId call) {
    const Syntax *syntax = links->syntax;
    NodeId declarator = node_parent(syntax, call);
    Str target = links_string(links, node_first_named(syntax, node_field(syntax, call, "arguments")));
    bool is_exported =
        node_is(syntax, node_parent(syntax, node_parent(syntax, declarator)), "export_statement");
    if (node_is(syntax, node_first(syntax, call), "import"))
        links_add(links, call, NO_NODE, target, SCHEME_NODE, IMPORT_DEFERRED);
    else if (node_is(syntax, declarator, "variable_declarator") && !is_exported &&
             !str_contains(node_text(syntax, declarator), "..."))
        add_names(links, declarator, node_first(syntax, declarator), target, 0);
    else
        links_add(links, call, NO_NODE, target, SCHEME_NODE, 0);
}

static void read_import(Links *links, NodeId node) {
    const Syntax *syntax = links->syntax;
    if (node_is(syntax, node, "call_expression")) {
        read_call(links, node);
        return;
    }
    NodeId source = node_field(syntax, node, "source");
    Str target =
        links_string(links, source ? source : node_field(syntax, node_first_named(syntax, node), "source"));
    unsigned flags = (says_type(syntax, node) ? IMPORT_TYPE_ONLY : 0) |
                     (node_is(syntax, node, "export_statement") ? IMPORT_KEPT : 0);
    add_names(links, node, node, target, flags | (str_starts(target, "node:") ? IMPORT_STANDARD : 0));
}

static bool has_source(const Syntax *syntax, NodeId statement) {
    return node_field(syntax, statement, "source") != NO_NODE;
}

static bool loads_module(const Syntax *syntax, NodeId call) {
    return str_in(node_text(syntax, node_first(syntax, call)), "require import");
}

enum { IS_IMPORTED = 1, USED_AS_VALUE = 2, USED_AS_TYPE = 4 };

typedef struct {
    Map uses;
    bool has_jsx, is_module;
} Survey;

static void survey_leaf(Survey *survey, const Syntax *syntax, NodeId leaf) {
    Str text = node_text(syntax, leaf);
    survey->has_jsx |= str_is(text, "</") || str_is(text, "/>");
    survey->is_module |= str_is(text, "export") || str_is(text, "exports");
    if (!node_has(syntax, leaf, ROLE_VARIABLE | ROLE_NAME) || !map_get(&survey->uses, hash_str(text)))
        return;
    bool is_value = node_has(syntax, leaf, ROLE_VARIABLE) &&
                    !node_is(syntax, node_parent(syntax, leaf), "nested_type_identifier type_query");
    *map_at(&survey->uses, hash_str(text)) |= is_value                                       ? USED_AS_VALUE
                                              : node_is(syntax, leaf, "property_identifier") ? 0
                                                                                             : USED_AS_TYPE;
}

static Survey survey_file(const Links *links) {
    const Syntax *syntax = links->syntax;
    const Outline *outline = links->outline;
    Survey survey = {{.arena = links->arena}, .is_module = outline->imports.count > 0};
    for (size_t i = 0; i < outline->imports.count; i++)
        *map_at(&survey.uses, hash_str(outline_text(outline, outline->imports.items[i].name))) = IS_IMPORTED;
    for (NodeId node = ROOT_NODE; node < syntax->count;
         node = node_has(syntax, node, ROLE_IMPORT) ? syntax->nodes[node].after : node + 1)
        if (!node_first(syntax, node))
            survey_leaf(&survey, syntax, node);
    return survey;
}

/* The compiler drops an import that only types use, and JSX calls a factory without naming it. In a
 * script that is no module, functions are global. */
static void refine(Links *links) {
    Outline *outline = links->outline;
    Survey survey = survey_file(links);
    javascript_find_bindings(links);
    for (size_t i = 0; i < outline->imports.count; i++) {
        Import *import = &outline->imports.items[i];
        Str name = outline_text(outline, import->name);
        import->flags |=
            map_get(&survey.uses, hash_str(name)) == (IS_IMPORTED | USED_AS_TYPE) ? IMPORT_TYPE_ONLY : 0;
        if (survey.has_jsx)
            import->flags |=
                str_in(name, "React Preact h jsx createElement Fragment m") ? IMPORT_KEPT : IMPORT_BESIDE_JSX;
    }
    uint32_t outer_end = 0;
    for (size_t i = 0; !survey.is_module && i < outline->functions.count; i++) {
        OutlineFunction *function = &outline->functions.items[i];
        bool is_method = outline->text.data[function->span.start] == '#' ||
                         str_starts(outline_text(outline, function->span), "private");
        function->reach = function->span.start < outer_end || is_method ? function->reach : REACH_UNKNOWN;
        outer_end = (uint32_t)max_size(outer_end, function->span.end);
    }
}

static bool has_no_value(const Syntax *syntax, NodeId declaration) {
    for (NodeId part = node_first_named(syntax, declaration); part; part = node_next_named(syntax, part))
        if (node_field(syntax, part, "value"))
            return false;
    return true;
}

static bool is_kept_in_variable(const Syntax *syntax, NodeId function) {
    NodeId declarator = node_parent(syntax, function);
    return !node_field(syntax, function, "name") &&
           node_has(syntax, node_first(syntax, declarator), ROLE_VARIABLE) &&
           node_is(syntax, node_parent(syntax, node_parent(syntax, declarator)), "program statement_block");
}

static bool is_private_method(const Syntax *syntax, NodeId method) {
    Str name = node_text(syntax, node_field(syntax, method, "name"));
    bool is_decorated = node_has(syntax, node_previous(syntax, method), ROLE_DECORATOR) ||
                        node_child(syntax, method, "decorator");
    bool is_private = str_is(node_text(syntax, node_first(syntax, method)), "private") &&
                      is_word_byte(name.data[0]) && !str_is(name, "constructor");
    return (is_private || str_starts(name, "#")) && !is_decorated;
}

static bool inherits(const Syntax *syntax, NodeId class) {
    return str_starts(node_text(syntax, node_child(syntax, class, "class_heritage")), "extends");
}

static const NodeRule structure_rules[] = {
    {ROLE_BLOCK, .kinds = "statement_block switch_case switch_default"},
    {ROLE_EXIT, .kinds = "return_statement throw_statement break_statement continue_statement"},
    {ROLE_BREAK, .kinds = "break_statement"},
    {ROLE_ARM, .parent = "if_statement", .field = "consequence"},
    {ROLE_ARM | ROLE_FALLBACK, .parent = "try_statement", .field = "body"},
    {ROLE_ARM | ROLE_FALLBACK | ROLE_TAIL, .kinds = "else_clause"},
    {ROLE_ARM | ROLE_TAIL, .kinds = "catch_clause"},
    /* The others fall through to the last, unless there is a `break`. */
    {ROLE_ARM, .kinds = "switch_case switch_default", .when = is_last_named},
    {ROLE_FALLBACK, .kinds = "switch_default"},
    {ROLE_TAIL, .kinds = "switch_statement"},
    {ROLE_HOISTED,
     .kinds =
         "function_declaration generator_function_declaration empty_statement import_statement export_statement"},
    {ROLE_HOISTED, .kinds = "variable_declaration", .when = has_no_value},

    {ROLE_PARTIAL, .kinds = "class_declaration class", .when = inherits},
    {ROLE_IMPORT, .kinds = "import_statement"},
    {ROLE_IMPORT, .kinds = "export_statement", .when = has_source},
    {ROLE_IMPORT, .kinds = "call_expression", .when = loads_module},
    {ROLE_CLASS, .kinds = "class_declaration class"},
    {ROLE_FILE_PRIVATE, .kinds = "function_declaration generator_function_declaration",
     .parent = "program statement_block"},
    {ROLE_FILE_PRIVATE, .kinds = "arrow_function function_expression", .parent = "variable_declarator",
     .when = is_kept_in_variable},
    {ROLE_FILE_PRIVATE, .kinds = "method_definition", .when = is_private_method},
    {0},
};

extern const Language language_flow;

extern const Language language_javascript;

/* By the pragma at the top, or by a line that only Flow allows. */
static bool has_flow_types(Str text) {
    enum { HEADER_SIZE = 2048 };
    Str header = str_slice(text, 0, min_size(text.size, HEADER_SIZE));
    return str_contains(header, " @flow") || str_contains(header, " @noflow") ||
           str_starts(text, "import type ") || str_contains(text, "\nimport type ") ||
           str_contains(text, "\nexport type ");
}

static const Language *detect(Str text, bool is_ambiguous, Arena *scratch) {
    (void)is_ambiguous, (void)scratch;
    return has_flow_types(text) ? &language_flow : &language_javascript;
}

/* `memo(f)` and `React.memo(f)` give a function, where `items.map(f)` gives data. */
static NodeId wrapping_call(const Syntax *syntax, NodeId value) {
    NodeId arguments = node_parent(syntax, value), call = node_parent(syntax, arguments);
    if (!node_is(syntax, call, "call_expression") || node_first_named(syntax, arguments) != value)
        return NO_NODE;
    Str callee = node_text(syntax, node_field(syntax, call, "function"));
    bool is_of_library = str_starts(callee, "_.") || (callee.size && is_upper(callee.data[0]));
    return !str_contains(callee, ".") || is_of_library ? call : NO_NODE;
}

const Language language_javascript = {
    .detect = detect,
    .fallback = &language_flow,
    .id = "javascript",
    .traits = TRAIT_MAY_BE_MINIFIED | TRAIT_QUOTES_ARE_ALIKE,
    .extensions = "js jsx mjs cjs",
    .interpreters = "node nodejs",
    .separator = ".",
    .grammar = tree_sitter_javascript,
    .rules = {shared_rules, javascript_rules, jsx_rules, structure_rules},
    .lowering = &lowering_javascript,
    .read_import = read_import,
    .refine = refine,
    .wrapping_call = wrapping_call,
    .read = language_read_whole,
    .mask = mask_ampersands,
};

const Language language_typescript = {
    .id = "typescript",
    .traits = TRAIT_MAY_BE_MINIFIED | TRAIT_QUOTES_ARE_ALIKE,
    .family = "javascript",
    .stub_suffix = ".d.ts",
    .extensions = "ts mts cts",
    .interpreters = "ts-node tsx deno bun",
    .separator = ".",
    .grammar = tree_sitter_typescript,
    .rules = {shared_rules, typescript_rules, structure_rules},
    .lowering = &lowering_javascript,
    .read_import = read_import,
    .refine = refine,
    .wrapping_call = wrapping_call,
    .read = language_read_whole,
};

const Language language_tsx = {
    .id = "typescript",
    .traits = TRAIT_MAY_BE_MINIFIED | TRAIT_QUOTES_ARE_ALIKE,
    .family = "javascript",
    .stub_suffix = ".d.ts",
    .extensions = "tsx",
    .interpreters = "",
    .separator = ".",
    .grammar = tree_sitter_tsx,
    .rules = {shared_rules, typescript_rules, jsx_rules, structure_rules},
    .lowering = &lowering_javascript,
    .read_import = read_import,
    .refine = refine,
    .wrapping_call = wrapping_call,
    .read = language_read_whole,
    .mask = mask_ampersands,
};

const Language language_flow = {
    .id = "javascript",
    .traits = TRAIT_MAY_BE_MINIFIED | TRAIT_QUOTES_ARE_ALIKE,
    .extensions = "",
    .interpreters = "",
    .separator = ".",
    .grammar = tree_sitter_flow,
    .rules = {shared_rules, typescript_rules, jsx_rules, structure_rules},
    .lowering = &lowering_javascript,
    .read_import = read_import,
    .refine = refine,
    .wrapping_call = wrapping_call,
    .read = language_read_whole,
    .mask = mask_ampersands,
};

#include "analyzers/languages/terms/terms.h"
#include "analyzers/syntax/links.h"

const TSLanguage *tree_sitter_rust(void);

/* These are read again for each item after them. */
enum { INNER_ATTRIBUTE_LIMIT = 8 };

static bool has_label(const Syntax *syntax, NodeId jump) {
    return node_is(syntax, node_first_named(syntax, jump), "label");
}

/* `_` and a plain binding take whatever is left. By convention a capital starts a variant or a constant. */
static bool is_refutable(const Syntax *syntax, NodeId arm) {
    NodeId pattern = node_first(syntax, node_field(syntax, arm, "pattern"));
    while (node_is(syntax, pattern, "ref_pattern mut_pattern"))
        pattern = node_next(syntax, node_first(syntax, pattern));
    return !node_is(syntax, pattern, "_ identifier") || is_upper(node_text(syntax, pattern).data[0]);
}

static bool is_self(const Syntax *syntax, NodeId parameter) {
    return node_is(syntax, node_field(syntax, parameter, "pattern"), "self");
}

/* Inside a macro call there are only tokens, so a path or a macro's name shows by its neighbours. */
static bool is_path_or_macro(const Syntax *syntax, NodeId name) {
    return node_is(syntax, node_previous(syntax, name), "::") ||
           node_is(syntax, node_next(syntax, name), ":: !");
}

/* The `width` of `format!("", width = 1)`, or the field in `vec![Point { x: 1 }]`. */
static bool is_argument_or_field(const Syntax *syntax, NodeId name) {
    NodeId before = node_previous(syntax, name), after = node_next(syntax, name);
    if (node_is(syntax, after, "="))
        return node_is(syntax, before, ",");
    return node_is(syntax, after, ":") && node_is(syntax, before, "{ ,") &&
           node_is(syntax, node_first(syntax, node_parent(syntax, name)), "{");
}

/* `test` and `all(test, unix)` hold only in tests; `any(test, unix)` and `not(test)` do not. */
static bool needs_test(const Syntax *syntax, NodeId arguments) {
    NodeId first = node_first_named(syntax, arguments);
    if (str_is(node_text(syntax, first), "all"))
        first = node_first_named(syntax, node_next(syntax, first));
    for (NodeId node = first; node; node = node_next(syntax, node))
        if (str_is(node_text(syntax, node), "test"))
            return true;
    return false;
}

static bool is_test_attribute(const Syntax *syntax, NodeId item) {
    NodeId attribute = node_first_named(syntax, item);
    Str path = node_text(syntax, node_first(syntax, attribute));
    if (str_is(path, "cfg"))
        return needs_test(syntax, node_field(syntax, attribute, "arguments"));
    return str_in(path, "test bench") || str_ends(path, "::test");
}

static bool is_test_item(const Syntax *syntax, NodeId item) {
    for (NodeId node = node_previous(syntax, item); node_has(syntax, node, ROLE_DECORATOR);
         node = node_previous(syntax, node))
        if (is_test_attribute(syntax, node))
            return true;
    /* `#![cfg(test)]` is about all that is beside it. */
    NodeId inner = node_first_named(syntax, node_parent(syntax, item));
    for (int i = 0; i < INNER_ATTRIBUTE_LIMIT && node_is(syntax, inner, "inner_attribute_item");
         i++, inner = node_next(syntax, inner))
        if (is_test_attribute(syntax, inner))
            return true;
    return false;
}

static bool has_no_body(const Syntax *syntax, NodeId module) {
    return !node_field(syntax, module, "body");
}

static bool has_only_tokens(const Syntax *syntax, NodeId macro) {
    return !node_child(syntax, macro, "declaration_list");
}

static const NodeRule rules[] = {
    {ROLE_FUNCTION, .kinds = "function_item"},
    {ROLE_LAMBDA, .kinds = "closure_expression"},
    {ROLE_SCOPE, .kinds = "impl_item trait_item mod_item"},
    {ROLE_DECORATOR | ROLE_NOT_PARAMETER, .kinds = "attribute_item"},
    {ROLE_BOUND_NAME, .parent = "impl_item", .field = "type"},
    {ROLE_BOUND_NAME, .parent = "const_item static_item", .field = "name"},
    {ROLE_BOUND_NAME, .parent = "field_initializer", .field = "field"},
    {ROLE_NOT_PARAMETER, .kinds = "self_parameter"},
    {ROLE_NOT_PARAMETER, .kinds = "parameter", .when = is_self},
    {ROLE_VARIABLE, .kinds = "'_'", .parent = "closure_parameters"},

    {ROLE_IF, .kinds = "if_expression"},
    {ROLE_IF, .kinds = "'else'", .parent = "let_declaration"},
    {ROLE_ELSE, .kinds = "'else'", .parent = "else_clause"},
    {ROLE_LOOP, .kinds = "for_expression while_expression loop_expression"},
    {ROLE_SWITCH, .kinds = "match_expression"},
    {ROLE_CASE, .kinds = "match_arm", .when = is_refutable},
    {ROLE_CLAUSE, .kinds = "'if'", .parent = "match_pattern"},
    {ROLE_AND, .kinds = "'&&'", .parent = "binary_expression let_chain"},
    {ROLE_OR, .kinds = "'||'", .parent = "binary_expression"},
    {ROLE_JUMP, .kinds = "break_expression continue_expression", .when = has_label},
    {ROLE_PARENTHESES, .kinds = "parenthesized_expression"},
    {ROLE_BODY,
     .parent =
         "if_expression for_expression while_expression loop_expression match_expression closure_expression",
     .field = "consequence body"},
    {ROLE_BODY, .parent = "let_declaration", .field = "alternative"},

    {ROLE_COMMENT, .kinds = "line_comment block_comment shebang"},
    {ROLE_VARIABLE, .kinds = "identifier shorthand_field_identifier metavariable"},
    {ROLE_NAME, .kinds = "field_identifier type_identifier"},
    {ROLE_NAME, .kinds = "identifier",
     .parent = "scoped_identifier scoped_type_identifier macro_invocation attribute"},
    {ROLE_NAME, .kinds = "identifier", .parent = "token_tree", .when = is_path_or_macro},
    {ROLE_NAME, .kinds = "identifier", .parent = "token_tree", .when = is_argument_or_field},
    {ROLE_LITERAL,
     .kinds = "string_literal raw_string_literal char_literal integer_literal float_literal boolean_literal"},

    {ROLE_DECLARATION,
     .kinds =
         "use_declaration extern_crate_declaration struct_item enum_item union_item type_item associated_type function_signature_item foreign_mod_item attribute_item inner_attribute_item"},
    {ROLE_DECLARATION, .kinds = "mod_item", .when = has_no_body},
    {ROLE_COLLECTION, .kinds = "array_expression field_initializer_list"},
    {ROLE_COLLECTION, .kinds = "token_tree", .parent = "macro_invocation"},
    {ROLE_STATEMENT, .kinds = "expression_statement let_declaration const_item static_item"},
    {ROLE_STATEMENT, .kinds = "macro_invocation", .parent = "source_file declaration_list block",
     .when = has_only_tokens},
    {ROLE_TEST,
     .kinds =
         "mod_item function_item impl_item trait_item struct_item enum_item const_item static_item use_declaration macro_definition macro_invocation expression_statement",
     .parent = "source_file declaration_list", .when = is_test_item},
    {0},
};

/* Looking further up would be quadratic in deep nesting. */
enum { NESTING_LIMIT = 16 };

/* A trait is used without being named, and only its capital tells it from a function or a module. */
static bool cannot_be_trait(Str target, Str name) {
    bool is_standard = str_in(str_slice(target, 0, str_find(target, ":")), "std core alloc");
    return is_lower(name.data[0]) || (str_is_shouted(name) && name.size > 3) ||
           (is_standard &&
            str_in(
                str_after_last(target, ':'),
                "Arc BTreeMap BTreeSet BinaryHeap BufReader BufWriter Cell Command Cow Duration File HashMap HashSet Instant Mutex OsStr OsString Path PathBuf Rc RefCell RwLock SystemTime VecDeque"));
}

/* What stands before an item of a `use` tree: the paths of the lists around it. */
static Str full_path(const Links *links, NodeId item, Str own) {
    const Syntax *syntax = links->syntax;
    for (int i = 0; i < NESTING_LIMIT && node_is(syntax, node_parent(syntax, item), "use_list"); i++) {
        item = node_parent(syntax, node_parent(syntax, item));
        own = links_join(links, node_text(syntax, node_field(syntax, item, "path")), "::", own);
    }
    /* Seen from a module inside the file, `super` is the file. */
    bool is_inner = node_is(syntax, node_parent(syntax, node_parent(syntax, item)), "declaration_list");
    return is_inner && str_starts(own, "super")
               ? links_join(links, str_of("self"), "", str_from(own, strlen("super")))
               : own;
}

static void add_use(Links *links, NodeId statement, NodeId item, unsigned flags) {
    const Syntax *syntax = links->syntax;
    NodeId path = node_is(syntax, item, "use_as_clause use_wildcard") ? node_first_named(syntax, item) : item,
           name = syntax->nodes[item].after - 1;
    Str target = full_path(links, item, links_join(links, node_text(syntax, path), "", str_of("")));
    if (!node_is(syntax, name, "identifier") || !node_text(syntax, name).size ||
        !cannot_be_trait(target, node_text(syntax, name)))
        flags |= IMPORT_KEPT;
    if (str_in(str_slice(target, 0, str_find(target, ":")), "std core alloc"))
        flags |= IMPORT_STANDARD;
    links_add(links, statement, name, target, SCHEME_RUST, flags);
}

/* The macro may use what it is given without naming it again. */
static bool is_in_macro(const Syntax *syntax, NodeId item) {
    for (int i = 0; item && i < NESTING_LIMIT; i++, item = node_parent(syntax, item))
        if (node_is(syntax, item, "macro_invocation"))
            return true;
    return false;
}

static void read_import(Links *links, NodeId statement) {
    const Syntax *syntax = links->syntax;
    NodeId tree = node_field(syntax, statement, "argument");
    bool is_kept = node_child(syntax, statement, "visibility_modifier") || is_in_macro(syntax, statement);
    unsigned flags = IMPORT_USES_IMPORTS | (is_kept ? IMPORT_KEPT : 0);
    if (!tree)
        links_add(
            links, statement, NO_NODE,
            links_join(links, str_of("self"), "::", node_text(syntax, node_field(syntax, statement, "name"))),
            SCHEME_RUST, 0);
    for (NodeId item = tree; item < syntax->nodes[tree].after; item++)
        if ((item == tree || node_is(syntax, node_parent(syntax, item), "use_list")) &&
            syntax->nodes[item].is_named && !node_is(syntax, item, "use_list scoped_use_list"))
            add_use(links, statement, item, flags);
}

/* Any other attribute may be a macro that calls or exports the item. */
static bool has_plain_attributes(const Syntax *syntax, NodeId item) {
    for (NodeId node = node_previous(syntax, item); node_has(syntax, node, ROLE_DECORATOR);
         node = node_previous(syntax, node))
        if (!str_in(node_text(syntax, node_first(syntax, node_first_named(syntax, node))),
                    "cfg cold doc inline must_use"))
            return false;
    return true;
}

static bool is_private(const Syntax *syntax, NodeId function) {
    NodeId owner = node_parent(syntax, node_parent(syntax, function));
    Str name = node_text(syntax, node_field(syntax, function, "name"));
    bool is_called_unnamed =
        node_is(syntax, owner, "trait_item") || node_field(syntax, owner, "trait") || str_is(name, "main") ||
        str_contains(node_text(syntax, node_child(syntax, function, "function_modifiers")), "extern");
    return !is_called_unnamed && !is_in_macro(syntax, function) && !str_starts(name, "_") &&
           !str_is(node_text(syntax, node_child(syntax, function, "visibility_modifier")), "pub") &&
           has_plain_attributes(syntax, function) && has_plain_attributes(syntax, owner);
}

static bool allows(Str text, const char *lint) {
    for (Str rest = text; str_contains(rest, "allow(");) {
        rest = str_from(rest, str_find(rest, "allow("));
        Str lints = str_slice(rest, 0, str_find(rest, ")"));
        if (str_contains(lints, lint) || str_ends(lints, "unused") || str_contains(lints, "unused,"))
            return true;
        rest = str_from(rest, lints.size);
    }
    return false;
}

/* A module in another file, and an included one, see this file's imports. */
static void refine(Links *links) {
    Outline *outline = links->outline;
    bool is_shared = str_contains(outline->text, "include!");
    for (size_t i = 0; i < outline->imports.count; i++)
        is_shared |= !(outline->imports.items[i].flags & IMPORT_USES_IMPORTS);
    if (is_shared || allows(outline->text, "unused_imports"))
        links_keep_imports(outline);
    if (allows(outline->text, "dead_code"))
        links_keep_functions(outline);
    if (allows(outline->text, "unreachable_code"))
        outline->dead_code.count = 0;
}

/* `#[cfg]` may take a statement away. */
static bool is_unconditional(const Syntax *syntax, NodeId statement) {
    return !node_has(syntax, node_previous(syntax, statement), ROLE_DECORATOR);
}

static bool has_no_label(const Syntax *syntax, NodeId block) {
    return !has_label(syntax, block);
}

/* A format string captures names, and an attribute such as serde's quotes them. */
static bool may_name_items(const Syntax *syntax, NodeId string) {
    return str_contains(node_text(syntax, string), "{") ||
           node_is(syntax, node_previous(syntax, string), "=");
}

static const NodeRule structure_rules[] = {
    {ROLE_BLOCK, .kinds = "block", .when = has_no_label},
    {ROLE_EXIT, .kinds = "return_expression break_expression continue_expression"},
    {ROLE_TAIL, .kinds = "expression_statement", .when = is_unconditional},
    {ROLE_ARM, .parent = "if_expression", .field = "consequence"},
    {ROLE_ARM | ROLE_FALLBACK | ROLE_TAIL, .kinds = "else_clause match_arm"},
    {ROLE_TAIL, .kinds = "match_expression"},
    {ROLE_HOISTED,
     .kinds =
         "function_item struct_item enum_item union_item type_item const_item static_item impl_item trait_item mod_item foreign_mod_item use_declaration macro_definition attribute_item empty_statement"},

    {ROLE_PARTIAL, .kinds = "trait_item"},
    {ROLE_IMPORT, .kinds = "use_declaration"},
    {ROLE_IMPORT, .kinds = "mod_item", .when = has_no_body},
    {ROLE_QUOTED_CODE, .kinds = "string_literal raw_string_literal", .parent = "token_tree",
     .when = may_name_items},
    {ROLE_SCOPE | ROLE_CLASS, .kinds = "struct_item enum_item impl_item trait_item"},
    {ROLE_PROJECT_PRIVATE, .kinds = "function_item", .when = is_private},
    {0},
};

const Language language_rust = {
    .id = "rust",
    .extensions = "rs",
    .interpreters = "rust-script",
    .separator = "::",
    .grammar = tree_sitter_rust,
    .rules = {rules, structure_rules},
    .lowering = &lowering_rust,
    .naming = NAMING_HAS_MACROS,
    .read_import = read_import,
    .refine = refine,
    .read = language_read_whole,
};

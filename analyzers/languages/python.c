#include "analyzers/languages/respell/python.h"
#include "analyzers/languages/python_uses.h"
#include "analyzers/languages/terms/terms.h"
#include "analyzers/syntax/links.h"

const TSLanguage *tree_sitter_python(void);

static bool is_docstring(const Syntax *syntax, NodeId statement) {
    NodeId value = node_first(syntax, statement), parent = node_parent(syntax, statement);
    if (node_previous(syntax, statement) || node_next(syntax, value) || !node_is(syntax, value, "string") ||
        node_child(syntax, value, "interpolation"))
        return false;
    return parent == ROOT_NODE ||
           node_is(syntax, node_parent(syntax, parent), "function_definition class_definition");
}

static bool has_decorator(const Syntax *syntax, NodeId definition, const char *name) {
    for (NodeId node = node_previous(syntax, definition); node_has(syntax, node, ROLE_DECORATOR);
         node = node_previous(syntax, node))
        if (str_ends(str_trim(node_text(syntax, node)), name))
            return true;
    return false;
}

static bool is_method(const Syntax *syntax, NodeId function) {
    NodeId block = node_parent(syntax, function);
    if (node_is(syntax, block, "assignment")) /* of a lambda */
        block = node_parent(syntax, node_parent(syntax, block));
    else if (node_is(syntax, block, "decorated_definition"))
        block = node_parent(syntax, block);
    return node_is(syntax, node_parent(syntax, block), "class_definition");
}

static bool is_receiver(const Syntax *syntax, NodeId parameter) {
    NodeId list = node_parent(syntax, parameter), function = node_parent(syntax, list);
    if (parameter != node_first_named(syntax, list))
        return false;
    NodeId name = node_first(syntax, parameter) ? node_first(syntax, parameter) : parameter;
    if (!node_is(syntax, name, "identifier") || has_decorator(syntax, function, "staticmethod"))
        return false;
    return is_method(syntax, function) || str_in(node_text(syntax, name), "self cls");
}

/* `case _:` and `case name:` take whatever is left, unless a guard narrows them. */
static bool is_refutable(const Syntax *syntax, NodeId arm) {
    NodeId pattern = node_first_named(syntax, arm);
    Str text = node_text(syntax, pattern);
    bool is_word = str_is(text, "_") ||
                   (node_is(syntax, node_first(syntax, pattern), "dotted_name") && !str_contains(text, "."));
    return !is_word || node_is(syntax, node_next(syntax, pattern), ",");
}

static bool is_outcome(const Syntax *syntax, NodeId part) {
    return syntax->nodes[part].is_named && !node_has(syntax, node_previous(syntax, part), ROLE_CONDITIONAL);
}

/* The `else` of a `try` is where the code goes on when nothing was raised, not a branch. */
static bool is_in_branch(const Syntax *syntax, NodeId node) {
    return !node_is(syntax, node_parent(syntax, node_parent(syntax, node)), "try_statement");
}

static bool is_stub(const Syntax *syntax, NodeId function) {
    NodeId statement = node_first(syntax, node_field(syntax, function, "body"));
    if (is_docstring(syntax, statement) && node_next(syntax, statement))
        statement = node_next(syntax, statement);
    return !node_next(syntax, statement) && str_is(node_text(syntax, statement), "...");
}

static bool is_decorated_stub(const Syntax *syntax, NodeId node) {
    NodeId definition = node_field(syntax, node, "definition");
    return node_is(syntax, definition, "function_definition") && is_stub(syntax, definition);
}

static const NodeRule rules[] = {
    {ROLE_FUNCTION, .kinds = "function_definition"},
    {ROLE_LAMBDA, .kinds = "lambda"},
    {ROLE_SCOPE, .kinds = "class_definition"},
    {ROLE_DECORATOR, .kinds = "decorator"},
    {ROLE_BOUND_NAME, .parent = "assignment", .field = "left"},
    {ROLE_NOT_PARAMETER, .kinds = "keyword_separator positional_separator"},
    {ROLE_NOT_PARAMETER, .parent = "parameters lambda_parameters", .when = is_receiver},

    {ROLE_IF, .kinds = "if_statement"},
    {ROLE_ELSE_IF, .kinds = "elif_clause"},
    {ROLE_ELSE, .kinds = "'else'", .parent = "else_clause", .when = is_in_branch},
    {ROLE_CONDITIONAL, .kinds = "'if'", .parent = "conditional_expression"},
    {ROLE_LOOP, .kinds = "for_statement while_statement"},
    {ROLE_SWITCH, .kinds = "match_statement"},
    {ROLE_CASE, .kinds = "case_clause", .when = is_refutable},
    {ROLE_CATCH, .kinds = "except_clause"},
    {ROLE_CLAUSE, .kinds = "for_in_clause if_clause"},
    {ROLE_AND, .kinds = "'and'"},
    {ROLE_OR, .kinds = "'or'"},
    {ROLE_PARENTHESES, .kinds = "parenthesized_expression"},
    {ROLE_BODY, .kinds = "block",
     .parent = "if_statement elif_clause for_statement while_statement match_statement except_clause"},
    {ROLE_BODY, .kinds = "block", .parent = "else_clause", .when = is_in_branch},
    {ROLE_BODY, .parent = "lambda", .field = "body"},
    {ROLE_BODY, .parent = "conditional_expression", .when = is_outcome},

    {ROLE_COMMENT, .kinds = "comment"},
    {ROLE_DOCSTRING, .kinds = "expression_statement", .when = is_docstring},
    {ROLE_VARIABLE, .kinds = "identifier"},
    {ROLE_NAME, .parent = "keyword_argument", .field = "name"},
    {ROLE_LITERAL,
     .kinds = "string string_start string_content string_end format_specifier integer float true false none"},
    {ROLE_EMBEDDED, .kinds = "interpolation format_expression"},

    {ROLE_DECLARATION,
     .kinds = "import_statement import_from_statement future_import_statement type_alias_statement"},
    {ROLE_DECLARATION, .kinds = "function_definition", .when = is_stub},
    {ROLE_DECLARATION, .kinds = "decorated_definition", .when = is_decorated_stub},
    {ROLE_COLLECTION, .kinds = "list tuple set dictionary"},
    {ROLE_STATEMENT, .kinds = "expression_statement assert_statement"},
    {ROLE_INDENTED, .kinds = "block"},
    {0},
};

/* Looking further up would be quadratic in deep nesting. */
enum { ENCLOSING_LIMIT = 16 };

static bool is_first_branch(const Syntax *syntax, NodeId block, const char *condition_part) {
    NodeId statement = node_parent(syntax, block);
    return node_is(syntax, statement, "if_statement") &&
           str_contains(node_text(syntax, node_field(syntax, statement, "condition")), condition_part) &&
           !node_is(syntax, node_field(syntax, statement, "condition"), "not_operator");
}

static bool is_for_type_checker(const Syntax *syntax, NodeId block, Arena *arena) {
    if (!is_first_branch(syntax, block, ""))
        return false;
    NodeId condition = node_field(syntax, node_parent(syntax, block), "condition");
    Str text = node_text(syntax, condition);
    return str_contains(text, "TYPE_CHECKING") || str_in(text, "MYPY False") ||
           (node_is(syntax, condition, "identifier") &&
            str_contains(str_slice(syntax->text, 0, syntax->nodes[block].span.start),
                         arena_printf(arena, "TYPE_CHECKING as %.*s", STR_ARG(text))));
}

/* An import that is tried may be there only to see whether it works. */
static bool is_tried(const Syntax *syntax, NodeId block) {
    NodeId handler = node_next(syntax, block);
    Str caught = node_text(syntax, node_first_named(syntax, handler));
    return node_is(syntax, handler, "except_clause") &&
           (str_contains(caught, "ImportError") || str_contains(caught, "ModuleNotFoundError"));
}

static unsigned flags_by_place(const Syntax *syntax, NodeId statement, Arena *arena) {
    unsigned flags = is_tried(syntax, node_parent(syntax, statement)) ? IMPORT_KEPT : 0;
    NodeId block = node_parent(syntax, statement);
    if (node_is(syntax, node_parent(syntax, block), "class_definition"))
        flags |= IMPORT_KEPT; /* it becomes an attribute */
    for (int i = 0; block && i < ENCLOSING_LIMIT; i++, block = node_parent(syntax, block)) {
        if (!node_is(syntax, block, "block"))
            continue;
        flags |= is_for_type_checker(syntax, block, arena) ? IMPORT_TYPE_ONLY : 0;
        flags |= is_first_branch(syntax, block, "__main__") ? IMPORT_DEFERRED : 0;
    }
    return flags;
}

static void add_item(Links *links, NodeId item, Str from, unsigned flags) {
    const Syntax *syntax = links->syntax;
    NodeId alias = node_field(syntax, item, "alias"), path = alias ? node_first(syntax, item) : item;
    /* `x as x` says that it is passed on. */
    if (node_is(syntax, item, "wildcard_import") ||
        (alias && str_equal(node_text(syntax, alias), node_text(syntax, path))))
        flags |= IMPORT_KEPT;
    Str target = links_join(links, from, str_ends(from, ".") ? "" : ".", node_text(syntax, path));
    links_add(links, node_parent(syntax, item), alias ? alias : node_first(syntax, path), target,
              SCHEME_PYTHON, flags);
}

static void read_import(Links *links, NodeId statement) {
    const Syntax *syntax = links->syntax;
    NodeId module = node_field(syntax, statement, "module_name");
    Str from = node_text(syntax, module);
    unsigned flags = flags_by_place(syntax, statement, links->arena) | (module ? IMPORT_MAY_BE_MEMBER : 0);
    if (str_in(
            from,
            "typing typing_extensions collections collections.abc abc dataclasses enum pathlib decimal io types"))
        flags |= IMPORT_STANDARD;
    for (NodeId item = module ? node_next_named(syntax, module) : node_first_named(syntax, statement); item;
         item = node_next_named(syntax, item))
        add_item(links, item, from, flags);
}

static bool takes_types(const Syntax *syntax, NodeId node) {
    Str name = str_after_last(node_text(syntax, node_first(syntax, node)), '.');
    if (node_is(syntax, node, "subscript"))
        return name.size && (is_upper(name.data[0]) || str_in(name, "list dict set frozenset tuple type"));
    return node_is(syntax, node, "call") &&
           str_in(name, "cast TypeVar NewType NamedTuple TypedDict assert_type");
}

static bool is_literal_type(const Syntax *syntax, NodeId node) {
    return str_ends(node_text(syntax, node_first(syntax, node)), "Literal");
}

/* In an annotation or another type, or in `__all__`. */
static bool is_quoted_code(const Syntax *syntax, NodeId string) {
    NodeId node = node_parent(syntax, string);
    for (int i = 0; node && i < ENCLOSING_LIMIT && !node_has(syntax, node, ROLE_STATEMENT | ROLE_INDENTED);
         i++, node = node_parent(syntax, node))
        if (node_is(syntax, node, "type") || takes_types(syntax, node))
            return !is_literal_type(syntax, node) &&
                   !is_literal_type(syntax, node_parent(syntax, node_parent(syntax, node)));
    NodeId annotation = node_field(
        syntax, node_first(syntax, node_has(syntax, node, ROLE_STATEMENT) ? node : NO_NODE), "type");
    return str_starts(node_text(syntax, node), "__all__") ||
           str_ends(node_text(syntax, annotation), "TypeAlias");
}

/* Any other decorator may register it somewhere. */
static bool is_plainly_decorated(const Syntax *syntax, NodeId function) {
    for (NodeId node = node_previous(syntax, function); node_has(syntax, node, ROLE_DECORATOR);
         node = node_previous(syntax, node))
        if (!str_in(str_trim(node_text(syntax, node)), "@staticmethod @classmethod @property"))
            return false;
    return true;
}

/* With a base class, `_name` may override a hook of some library. */
static bool is_private(const Syntax *syntax, NodeId function) {
    Str name = node_text(syntax, node_field(syntax, function, "name"));
    NodeId outer = node_parent(syntax, function);
    outer = node_parent(syntax,
                        node_is(syntax, outer, "decorated_definition") ? node_parent(syntax, outer) : outer);
    bool is_in_class = node_is(syntax, outer, "class_definition");
    bool may_override = is_in_class ? node_first_named(syntax, node_field(syntax, outer, "superclasses")) &&
                                          !str_starts(name, "__")
                                    : outer != NO_NODE;
    return str_starts(name, "_") && !str_ends(name, "_") && !str_is(name, "_main") && !may_override &&
           is_plainly_decorated(syntax, function);
}

/* Tools find a local such as `__tracebackhide__` through the frame. */
static bool is_local(const Syntax *syntax, NodeId function) {
    return !str_ends(node_text(syntax, node_field(syntax, function, "name")), "__") &&
           node_has(syntax, node_parent(syntax, node_parent(syntax, function)), ROLE_FUNCTION) &&
           node_is(syntax, node_parent(syntax, function), "block");
}

static bool is_branch_of_if(const Syntax *syntax, NodeId clause) {
    return node_is(syntax, node_parent(syntax, clause), "if_statement");
}

static bool is_catch_all(const Syntax *syntax, NodeId arm) {
    return !is_refutable(syntax, arm) && !node_field(syntax, arm, "guard");
}

/* An unreachable `yield` still makes its function a generator. */
static bool is_yield(const Syntax *syntax, NodeId statement) {
    return node_is(syntax, node_first(syntax, statement), "yield");
}

static bool inherits(const Syntax *syntax, NodeId class) {
    Str base = node_text(syntax, node_first_named(syntax, node_field(syntax, class, "superclasses")));
    return base.size && !str_is(base, "object");
}

static const NodeRule structure_rules[] = {
    {ROLE_BLOCK, .kinds = "block"},
    {ROLE_EXIT, .kinds = "return_statement raise_statement break_statement continue_statement"},
    {ROLE_ARM, .kinds = "block", .parent = "if_statement"},
    {ROLE_ARM | ROLE_FALLBACK, .kinds = "block", .parent = "try_statement"},
    {ROLE_ARM | ROLE_TAIL, .kinds = "elif_clause except_clause"},
    {ROLE_ARM | ROLE_FALLBACK | ROLE_TAIL, .kinds = "else_clause", .when = is_branch_of_if},
    {ROLE_ARM | ROLE_TAIL | ROLE_ENTRY, .kinds = "case_clause"},
    {ROLE_FALLBACK, .kinds = "case_clause", .when = is_catch_all},
    {ROLE_TAIL, .kinds = "match_statement"},
    {ROLE_HOISTED, .kinds = "pass_statement"},
    {ROLE_HOISTED, .kinds = "expression_statement", .when = is_yield},

    {ROLE_PARTIAL, .kinds = "class_definition", .when = inherits},
    {ROLE_IMPORT, .kinds = "import_statement import_from_statement"},
    {ROLE_QUOTED_CODE, .kinds = "string", .when = is_quoted_code},
    {ROLE_CLASS, .kinds = "class_definition"},
    {ROLE_PROJECT_PRIVATE, .kinds = "function_definition", .when = is_private},
    {ROLE_FILE_PRIVATE, .kinds = "function_definition", .when = is_local},
    {0},
};

const Language language_python = {
    .id = "python",
    .traits = TRAIT_QUOTES_ARE_ALIKE | TRAIT_NO_DECLARATIONS,
    .reexporting_files = "__init__.py __init__.pyi conftest.py",
    .stub_suffix = ".pyi",
    .extensions = "py pyi pyw",
    .interpreters = "python pypy uv",
    .separator = ".",
    .grammar = tree_sitter_python,
    .rules = {rules, structure_rules},
    .lowering = &lowering_python,
    .read_import = read_import,
    .refine = python_find_hidden_uses,
    .read = language_read_whole,
    .mask = python_mask,
};

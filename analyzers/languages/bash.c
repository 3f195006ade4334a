/* Bash, and the POSIX shells that it extends. */
#include "analyzers/languages/respell/bash.h"
#include "analyzers/languages/terms/terms.h"
#include "analyzers/syntax/links.h"

const TSLanguage *tree_sitter_bash(void);

static bool runs(const Syntax *syntax, NodeId command, const char *names) {
    return str_in(node_text(syntax, node_field(syntax, command, "name")), names);
}

static bool is_numbered_jump(const Syntax *syntax, NodeId command) {
    return runs(syntax, command, "break continue") && node_field(syntax, command, "argument");
}

static bool is_import(const Syntax *syntax, NodeId command) {
    return runs(syntax, command, "source .");
}

/* The grammar gives the stars of `*"$a"*` nodes of their own too. */
static bool matches_anything(const Syntax *syntax, NodeId pattern) {
    NodeId previous = node_previous(syntax, pattern);
    return str_is(node_text(syntax, pattern), "*") && !syntax->nodes[previous].is_named &&
           node_is(syntax, node_next(syntax, pattern), "| )");
}

static bool is_refutable(const Syntax *syntax, NodeId arm) {
    NodeId part = node_first(syntax, arm);
    while (part && !matches_anything(syntax, part))
        part = node_next(syntax, part);
    return !part;
}

/* The commands of a branch have no node around them. */
static bool follows_then(const Syntax *syntax, NodeId node) {
    NodeId previous = node_previous(syntax, node);
    return (node_has(syntax, previous, ROLE_BODY) || node_is(syntax, previous, "then")) &&
           !node_is(syntax, node, "elif_clause else_clause");
}

static bool holds_one_command(const Syntax *syntax, NodeId group) {
    return !node_next_named(syntax, node_first_named(syntax, group));
}

static bool is_constant(const Syntax *syntax, NodeId assignment) {
    for (NodeId part = assignment; part < syntax->nodes[assignment].after; part++)
        if (node_is(syntax, part, "command_substitution"))
            return false;
    return true;
}

static const NodeRule rules[] = {
    {ROLE_FUNCTION, .kinds = "function_definition"},

    {ROLE_IF, .kinds = "if_statement"},
    {ROLE_ELSE_IF, .kinds = "elif_clause"},
    {ROLE_ELSE | ROLE_BODY, .kinds = "else_clause"},
    {ROLE_CONDITIONAL, .kinds = "'?'", .parent = "ternary_expression"},
    {ROLE_LOOP, .kinds = "for_statement c_style_for_statement while_statement"},
    {ROLE_SWITCH, .kinds = "case_statement"},
    {ROLE_CASE, .kinds = "case_item", .when = is_refutable},
    {ROLE_AND, .kinds = "'&&'"},
    {ROLE_OR, .kinds = "'||'"},
    {ROLE_JUMP, .kinds = "command", .when = is_numbered_jump},
    /* The grammar puts a redirection, and a pipe after it, around the whole list to its left. */
    {ROLE_PARENTHESES, .kinds = "parenthesized_expression redirected_statement pipeline"},
    {ROLE_PARENTHESES, .kinds = "subshell compound_statement", .when = holds_one_command},
    {ROLE_BODY, .kinds = "case_item"},
    {ROLE_BODY, .parent = "if_statement elif_clause", .when = follows_then},
    {ROLE_BODY, .parent = "ternary_expression", .field = "consequence alternative"},
    {ROLE_BODY, .parent = "for_statement c_style_for_statement while_statement", .field = "body"},

    {ROLE_COMMENT, .kinds = "comment"},
    {ROLE_VARIABLE, .kinds = "variable_name"},
    /* A bare word is a command, a subcommand or an option more often than it is data. */
    {ROLE_NAME, .kinds = "word special_variable_name"},
    {ROLE_LITERAL, .kinds = "word",
     .parent = "variable_assignment array case_item for_statement concatenation"},
    {ROLE_LITERAL,
     .kinds =
         "string string_content raw_string ansi_c_string number regex extglob_pattern heredoc_start heredoc_body heredoc_end"},
    {ROLE_EMBEDDED, .kinds = "expansion simple_expansion command_substitution arithmetic_expansion",
     .parent = "string"},

    {ROLE_DECLARATION, .kinds = "command", .when = is_import},
    {ROLE_COLLECTION, .kinds = "array"},
    {ROLE_STATEMENT, .kinds = "variable_assignment declaration_command", .parent = "program",
     .when = is_constant},
    {ROLE_COMMAND, .kinds = "command redirected_statement",
     .parent = "program compound_statement subshell do_group if_statement elif_clause else_clause case_item"},
    {0},
};

/* In "$here/lib.sh" what follows the last value is taken for a path from here, or else for the end of one. */
static void read_import(Links *links, NodeId command) {
    Str path = node_text(links->syntax, node_field(links->syntax, command, "argument"));
    if (str_contains(path, "$")) {
        path = str_after_last(str_after_last(path, '$'), '}');
        path = str_from(path, min_size(str_find(path, "/") + 1, path.size));
    }
    path = str_replace(links->arena, str_replace(links->arena, path, "\"", ""), "'", "");
    links_add(links, command, NO_NODE, path, SCHEME_PATH, 0);
}

static bool is_exit(const Syntax *syntax, NodeId command) {
    return runs(syntax, command, "return exit break continue") &&
           !node_is(syntax, node_next(syntax, command), "&");
}

static bool ends_first_branch(const Syntax *syntax, NodeId node) {
    return syntax->nodes[node].is_named &&
           node_is(syntax, node_next_named(syntax, node), "elif_clause else_clause");
}

static bool lacks_else(const Syntax *syntax, NodeId end) {
    return !node_is(syntax, node_previous(syntax, end), "else_clause");
}

static bool is_catch_all(const Syntax *syntax, NodeId arm) {
    return !is_refutable(syntax, arm);
}

static const NodeRule structure_rules[] = {
    {ROLE_BLOCK, .kinds = "compound_statement do_group elif_clause else_clause case_item"},
    {ROLE_EXIT, .kinds = "command", .when = is_exit},
    /* The `fi` is an arm that never leaves, where there is no `else`. */
    {ROLE_BLOCK, .kinds = "if_statement"},
    {ROLE_ARM, .kinds = "'fi'", .when = lacks_else},
    {ROLE_ARM, .parent = "if_statement", .when = ends_first_branch},
    {ROLE_ARM | ROLE_ENTRY, .kinds = "elif_clause else_clause case_item"},
    {ROLE_FALLBACK, .kinds = "else_clause"},
    {ROLE_FALLBACK, .kinds = "case_item", .when = is_catch_all},
    {ROLE_HOISTED, .kinds = "function_definition"},

    {ROLE_IMPORT, .kinds = "command", .when = is_import},
    {0},
};

const Language language_bash = {
    .id = "bash",
    .traits = TRAIT_NO_DECLARATIONS,
    .extensions = "sh bash ksh",
    .file_names =
        ".bashrc .bash_profile .bash_login .bash_logout .bash_aliases .profile .kshrc PKGBUILD APKBUILD",
    .interpreters = "sh bash dash ash ksh mksh",
    .separator = ".",
    .grammar = tree_sitter_bash,
    .rules = {rules, structure_rules},
    .read_import = read_import,
    .read = language_read_whole,
    .respell = respell_bash,
    .lowering = &lowering_bash,
};

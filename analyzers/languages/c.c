/* C and C++, whose grammar extends it. The tables cover what is in the skeleton of a function body;
 * c_family/ finds the functions and the tokens. */
#include "analyzers/languages/c_family/c_family.h"
#include "analyzers/languages/languages.h"

const TSLanguage *tree_sitter_c(void);
const TSLanguage *tree_sitter_cpp(void);

static bool has_middle(const Syntax *syntax, NodeId question_mark) {
    return syntax->nodes[node_next(syntax, question_mark)].is_named;
}

static bool lacks_middle(const Syntax *syntax, NodeId question_mark) {
    return !has_middle(syntax, question_mark);
}

static bool is_empty(const Syntax *syntax, NodeId statement) {
    return !node_first_named(syntax, statement);
}

static const NodeRule c_rules[] = {
    {ROLE_IF, .kinds = "if_statement"},
    {ROLE_ELSE, .kinds = "'else'"},
    {ROLE_CONDITIONAL, .kinds = "'?'", .when = has_middle},
    {ROLE_DEFAULTING, .kinds = "'?'", .when = lacks_middle},
    {ROLE_LOOP, .kinds = "while_statement do_statement"},
    {ROLE_SWITCH, .kinds = "switch_statement"},
    {ROLE_CASE, .kinds = "'case'"},
    {ROLE_CATCH, .kinds = "seh_except_clause"},
    {ROLE_AND, .kinds = "'&&'"},
    {ROLE_OR, .kinds = "'||'"},
    {ROLE_JUMP, .kinds = "'goto'"},
    {ROLE_PARENTHESES, .kinds = "parenthesized_expression"},
    {ROLE_BODY, .parent = "if_statement", .field = "consequence"},
    {ROLE_BODY, .parent = "conditional_expression", .field = "consequence alternative"},
    {ROLE_BODY, .parent = "while_statement do_statement switch_statement seh_except_clause", .field = "body"},

    {ROLE_BLOCK, .kinds = "compound_statement case_statement"},
    {ROLE_EXIT, .kinds = "return_statement break_statement goto_statement"},
    {ROLE_BREAK, .kinds = "break_statement"},
    {ROLE_ARM, .parent = "if_statement", .field = "consequence"},
    {ROLE_ARM | ROLE_FALLBACK | ROLE_TAIL, .kinds = "else_clause"},
    {ROLE_LABEL, .kinds = "labeled_statement case_statement"},
    {ROLE_TAIL, .kinds = "labeled_statement"},
    {ROLE_HOISTED, .kinds = "expression_statement", .when = is_empty},
    {0},
};

static const NodeRule cpp_rules[] = {
    {ROLE_CATCH, .kinds = "catch_clause"},
    {ROLE_BODY, .parent = "catch_clause lambda_expression", .field = "body"},
    {ROLE_ARM | ROLE_FALLBACK, .parent = "try_statement", .field = "body"},
    {ROLE_ARM | ROLE_TAIL, .kinds = "catch_clause"},
    {0},
};

extern const Language language_c, language_cpp;

/* ".C" is C++ by an old Unix custom, and plain C from a disk that ignored case. */
static const Language *detect(Str text, bool is_ambiguous, Arena *scratch) {
    return is_ambiguous && c_text_is_cpp(text, scratch) ? &language_cpp : &language_c;
}

const Language language_c = {
    .id = "c",
    .shared_extensions = "h H C",
    .detect = detect,
    .extensions = "c h",
    .interpreters = "",
    .separator = "::",
    .grammar = tree_sitter_c,
    .rules = {c_rules},
    .naming = NAMING_HAS_MACROS,
    .read = c_read,
    .parses_in_pieces = true,
};

const Language language_cpp = {
    .id = "cpp",
    .family = "c",
    .extensions = "cpp cc cxx c++ hpp hh hxx h++ ipp tpp tcc inl cppm ixx cu cuh ino",
    .interpreters = "",
    .separator = "::",
    .grammar = tree_sitter_cpp,
    .rules = {c_rules, cpp_rules},
    .naming = NAMING_HAS_MACROS | NAMING_IMPLIES_THIS,
    .read = cpp_read,
    .parses_in_pieces = true,
};

bool language_is_header(const char *path) {
    return !str_in(str_after_last(str_of(path), '.'), "c cc cpp cxx c++ cu C CC CPP CXX");
}

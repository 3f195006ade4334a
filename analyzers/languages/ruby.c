#include "analyzers/languages/terms/terms.h"
#include "analyzers/syntax/links.h"

const TSLanguage *tree_sitter_ruby(void);

#define STATEMENT_LISTS "program body_statement block_body then else do begin ensure"

static bool calls(const Syntax *syntax, NodeId call, const char *methods) {
    return str_in(node_text(syntax, node_field(syntax, call, "method")), methods);
}

static bool makes_lambda(const Syntax *syntax, NodeId call) {
    return calls(syntax, call, "lambda proc") || str_starts(node_text(syntax, call), "Proc.new");
}

/* The block of `-> {}` is the lambda's body, not a second lambda. */
static bool is_in_lambda(const Syntax *syntax, NodeId body) {
    return node_has(syntax, node_parent(syntax, body), ROLE_LAMBDA);
}

/* `in _` and `in name` take whatever is left. */
static bool is_refutable(const Syntax *syntax, NodeId arm) {
    return !node_is(syntax, node_field(syntax, arm, "pattern"), "identifier");
}

/* Without brackets or with a receiver, nothing else would tell it from a variable. */
static bool is_not_plain_call(const Syntax *syntax, NodeId method) {
    return node_previous(syntax, method) || !str_starts(node_text(syntax, node_next(syntax, method)), "(");
}

static bool declares(const Syntax *syntax, NodeId call) {
    return !node_field(syntax, call, "receiver") &&
           calls(syntax, call, "require require_relative autoload attr_reader attr_writer attr_accessor");
}

static bool has_no_block(const Syntax *syntax, NodeId call) {
    return !node_field(syntax, call, "block");
}

static bool is_command(const Syntax *syntax, NodeId call) {
    return has_no_block(syntax, call) &&
           !str_starts(node_text(syntax, node_field(syntax, call, "arguments")), "(");
}

/* In a class a command declares something, as `has_many :parts` does. Elsewhere it does work. */
static bool is_simple_statement(const Syntax *syntax, NodeId call) {
    bool is_in_class = node_has(syntax, node_parent(syntax, node_parent(syntax, call)), ROLE_SCOPE);
    return has_no_block(syntax, call) && (is_in_class || !is_command(syntax, call));
}

static const NodeRule rules[] = {
    {ROLE_FUNCTION | ROLE_HAS_BODY, .kinds = "method singleton_method"},
    {ROLE_LAMBDA, .kinds = "lambda"},
    {ROLE_LAMBDA | ROLE_HAS_BODY, .kinds = "block do_block", .field = "block"},
    {ROLE_SCOPE, .kinds = "class module"},
    {ROLE_BOUND_NAME, .parent = "assignment operator_assignment", .field = "left"},
    {ROLE_BOUND_NAME, .parent = "pair", .field = "key"},
    {ROLE_WRAPPER, .kinds = "call", .when = makes_lambda},
    {ROLE_NOT_PARAMETER, .kinds = "hash_splat_nil"},
    {ROLE_NOT_PARAMETER, .parent = "block_parameters", .field = "locals"},

    /* A modifier is placed at its keyword: what it modifies may be a function, or another modifier. */
    {ROLE_IF, .kinds = "'if' 'unless'", .parent = "if unless if_modifier unless_modifier"},
    {ROLE_ELSE_IF, .kinds = "elsif"},
    {ROLE_ELSE | ROLE_BODY, .kinds = "else", .parent = "if unless elsif"},
    {ROLE_CONDITIONAL, .kinds = "'?'", .parent = "conditional"},
    {ROLE_LOOP, .kinds = "'while' 'until' 'for'", .parent = "while until for while_modifier until_modifier"},
    {ROLE_SWITCH, .kinds = "case case_match"},
    {ROLE_CASE, .kinds = "when"},
    {ROLE_CASE, .kinds = "in_clause", .when = is_refutable},
    {ROLE_CLAUSE, .kinds = "if_guard unless_guard"},
    {ROLE_CATCH, .kinds = "'rescue'", .parent = "rescue rescue_modifier"},
    {ROLE_AND, .kinds = "'&&' 'and'", .parent = "binary"},
    {ROLE_OR, .kinds = "'||' 'or'", .parent = "binary"},
    {ROLE_DEFAULTING, .kinds = "'&&=' '||='"},
    {ROLE_PARENTHESES, .kinds = "parenthesized_statements"},
    {ROLE_BODY, .kinds = "when in_clause else", .parent = "case case_match"},
    {ROLE_BODY, .parent = "if unless elsif", .field = "consequence"},
    {ROLE_BODY, .parent = "conditional", .field = "consequence alternative"},
    {ROLE_BODY, .parent = "if_modifier unless_modifier while until for while_modifier until_modifier rescue",
     .field = "body"},
    {ROLE_BODY, .parent = "rescue_modifier", .field = "handler"},
    {ROLE_BODY, .parent = "lambda block do_block", .field = "body", .when = is_in_lambda},

    {ROLE_COMMENT, .kinds = "comment"},
    {ROLE_VARIABLE, .kinds = "identifier"},
    {ROLE_NAME, .kinds = "constant instance_variable class_variable global_variable hash_key_symbol"},
    {ROLE_NAME, .parent = "call", .field = "method", .when = is_not_plain_call},
    {ROLE_LITERAL,
     .kinds =
         "string subshell regex string_array symbol_array string_content escape_sequence character simple_symbol delimited_symbol heredoc_beginning heredoc_body heredoc_content heredoc_end integer float complex rational true false nil uninterpreted"},
    {ROLE_EMBEDDED, .kinds = "interpolation"},

    {ROLE_DECLARATION, .kinds = "alias undef"},
    {ROLE_DECLARATION, .kinds = "call", .parent = STATEMENT_LISTS, .when = declares},
    {ROLE_COLLECTION, .kinds = "array hash"},
    {ROLE_STATEMENT, .kinds = "assignment operator_assignment", .parent = STATEMENT_LISTS},
    {ROLE_STATEMENT, .kinds = "call", .parent = STATEMENT_LISTS, .when = is_simple_statement},
    {ROLE_COMMAND, .kinds = "call", .parent = STATEMENT_LISTS, .when = is_command},
    {0},
};

static bool is_require(const Syntax *syntax, NodeId call) {
    return !node_field(syntax, call, "receiver") && calls(syntax, call, "require require_relative autoload");
}

static void read_import(Links *links, NodeId call) {
    const Syntax *syntax = links->syntax;
    NodeId argument = node_first_named(syntax, node_field(syntax, call, "arguments"));
    bool is_autoload = calls(syntax, call, "autoload");
    Str path = links_string(links, is_autoload ? node_next_named(syntax, argument) : argument);
    unsigned flags = (is_autoload ? IMPORT_DEFERRED : 0) |
                     (calls(syntax, call, "require_relative") || str_starts(path, ".") ? 0 : IMPORT_SEARCHED);
    if (path.size)
        links_add(links, call, NO_NODE,
                  links_join(links, path, ".", str_of(str_ends(path, ".rb") ? "" : "rb")), SCHEME_PATH,
                  flags);
}

/* With a superclass or a module, a private method may be one of its hooks. */
static bool stands_alone(const Syntax *syntax, NodeId body) {
    NodeId class = node_parent(syntax, body);
    if (!node_is(syntax, class, "class") || node_field(syntax, class, "superclass"))
        return false;
    for (NodeId node = node_first(syntax, body); node && !node_is(syntax, node, "method");
         node = node_next(syntax, node))
        if (calls(syntax, node, "include prepend"))
            return false;
    return true;
}

/* Each statement from `private` on passes it to the next. */
static bool is_in_private_part(const Syntax *syntax, NodeId node) {
    Str text = node_text(syntax, node);
    if (str_in(text, "private public protected"))
        return str_is(text, "private") && stands_alone(syntax, node_parent(syntax, node));
    return node_has(syntax, node_previous(syntax, node), ROLE_PROJECT_PRIVATE);
}

static bool is_declared_private(const Syntax *syntax, NodeId method) {
    NodeId call = node_parent(syntax, node_parent(syntax, method));
    return calls(syntax, call, "private") && stands_alone(syntax, node_parent(syntax, call));
}

/* Ruby itself calls operators and its hooks, and `private` does not reach `def self.name`. */
static void refine(Links *links) {
    Outline *outline = links->outline;
    for (size_t i = 0; i < outline->functions.count; i++) {
        OutlineFunction *function = &outline->functions.items[i];
        Str name = function->name;
        if (!name.size || !is_word_byte(name.data[0]) || str_starts(name, "initialize") ||
            str_starts(name, "to_") || str_starts(name, "marshal_") ||
            str_in(name, "method_missing respond_to_missing?") ||
            outline->text.data[function->name_offset - (function->name_offset > 0)] == '.')
            function->reach = REACH_UNKNOWN;
    }
}

static bool raises(const Syntax *syntax, NodeId call) {
    return !node_field(syntax, call, "receiver") && calls(syntax, call, "raise");
}

static bool follows_consequence(const Syntax *syntax, NodeId alternative) {
    return node_has(syntax, node_previous(syntax, alternative), ROLE_ARM);
}

static bool inherits(const Syntax *syntax, NodeId class) {
    return !stands_alone(syntax, node_field(syntax, class, "body"));
}

static const NodeRule structure_rules[] = {
    {ROLE_BLOCK, .kinds = STATEMENT_LISTS},
    {ROLE_EXIT, .kinds = "return break next redo retry"},
    {ROLE_EXIT, .kinds = "call", .when = raises},
    {ROLE_ARM, .parent = "if unless elsif", .field = "consequence"},
    {ROLE_ARM | ROLE_FALLBACK, .parent = "if unless elsif", .field = "alternative",
     .when = follows_consequence},
    {ROLE_ARM | ROLE_TAIL, .kinds = "when in_clause"},
    {ROLE_ARM | ROLE_FALLBACK, .kinds = "else", .parent = "case case_match"},
    {ROLE_ARM | ROLE_ENTRY, .kinds = "rescue else ensure", .parent = "begin body_statement"},
    {ROLE_HOISTED, .kinds = "heredoc_body empty_statement uninterpreted"},

    {ROLE_PARTIAL, .kinds = "class", .when = inherits},
    {ROLE_IMPORT, .kinds = "call", .when = is_require},
    {ROLE_CLASS, .kinds = "class"},
    {ROLE_PROJECT_PRIVATE, .parent = "body_statement", .when = is_in_private_part},
    {ROLE_PROJECT_PRIVATE, .kinds = "method", .parent = "argument_list", .when = is_declared_private},
    {0},
};

const Language language_ruby = {
    .id = "ruby",
    .traits = TRAIT_NO_DECLARATIONS,
    .extensions = "rb rbw rake gemspec ru podspec jbuilder thor",
    .file_names = "Rakefile Gemfile Guardfile Capfile Vagrantfile Podfile Fastfile Brewfile .irbrc .pryrc",
    .interpreters = "ruby jruby truffleruby",
    .separator = ".",
    .grammar = tree_sitter_ruby,
    .rules = {rules, structure_rules},
    .lowering = &lowering_ruby,
    .naming = NAMING_IMPLIES_THIS,
    .read_import = read_import,
    .refine = refine,
    .read = language_read_whole,
};

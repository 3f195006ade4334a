/* The names that a module exports and takes, and the strings by which it may load others. */
#include "analyzers/languages/javascript_bindings.h"

#include "base/hash.h"
#include "base/map.h"

enum { FILTER_DEPTH = 3, LONGEST_PATH = 200, LONGEST_PREFACE = 2000 };

typedef struct {
    Links *links;
    const Syntax *syntax;
    Map mentions;    /* by name: how often it stands outside lists of exports */
    Map namespaces;  /* by name: where the import that brings it starts, plus one */
    Map taken_apart; /* by where a call that loads a module starts: whether the names that it takes are known
                      */
} Finder;

static void add(const Finder *finder, Binding binding) {
    array_push(finder->links->arena, finder->links->outline->bindings, binding);
}

static uint32_t start_of(const Finder *finder, NodeId node) {
    return finder->syntax->nodes[node].span.start;
}

static Str name_of(const Finder *finder, NodeId node) {
    return node_has(finder->syntax, node, ROLE_LITERAL) ? links_string(finder->links, node)
                                                        : node_text(finder->syntax, node);
}

static void take(const Finder *finder, uint32_t statement, Str member) {
    add(finder, (Binding){BINDING_TAKES, .member = member, .statement = statement});
}

static void read_import(Finder *finder, NodeId statement) {
    const Syntax *syntax = finder->syntax;
    uint32_t start = start_of(finder, statement);
    for (NodeId node = statement; node < syntax->nodes[statement].after; node++) {
        if (node_is(syntax, node, "import_specifier"))
            take(finder, start, name_of(finder, node_first_named(syntax, node)));
        else if (node_is(syntax, node, "import_require_clause"))
            take(finder, start, str_of(""));
        else if (node_has(syntax, node, ROLE_VARIABLE) &&
                 node_is(syntax, node_parent(syntax, node), "import_clause"))
            take(finder, start, str_of("default"));
        else if (node_has(syntax, node, ROLE_VARIABLE) &&
                 node_is(syntax, node_parent(syntax, node), "namespace_import"))
            *map_at(&finder->namespaces, hash_str(node_text(syntax, node))) = start + 1;
    }
}

/* A namespace that is used other than through a member gives away all. */
static void read_name(Finder *finder, NodeId name) {
    const Syntax *syntax = finder->syntax;
    uint64_t key = hash_str(node_text(syntax, name));
    uint32_t statement = map_get(&finder->namespaces, key);
    NodeId dot = node_next(syntax, name);
    if (statement)
        take(finder, statement - 1,
             node_is(syntax, dot, ". optional_chain ?.") ? node_text(syntax, node_next(syntax, dot))
                                                         : str_of(""));
    *map_at(&finder->mentions, key) +=
        !node_is(syntax, node_parent(syntax, name), "export_specifier export_statement");
}

static bool starts_as_path(Str text) {
    return str_starts(text, "./") || str_starts(text, "../") || str_starts(text, "src/") ||
           str_starts(text, "/src/");
}

static bool may_be_path(Str text) {
    return text.size <= LONGEST_PATH && !str_contains(text, " ") && !str_contains(text, "\n") &&
           (starts_as_path(text) || (str_contains(text, "/*") && !str_contains(text, "://")) ||
            (str_contains(text, ".") &&
             str_in(str_after_last(text, '.'), "js jsx mjs cjs ts tsx mts cts vue svelte astro")));
}

/* What is loaded by a computed name may be any file in the folder that the name starts with. */
static void read_loader(const Finder *finder, NodeId call) {
    const Syntax *syntax = finder->syntax;
    NodeId argument = node_first_named(syntax, node_field(syntax, call, "arguments"));
    Str text = node_text(syntax, argument),
        known = str_slice(text, 0, min_size(str_find(text, "${"), str_find(text, "+")));
    if (links_string(finder->links, argument).size &&
        !str_ends(node_text(syntax, node_first(syntax, call)), "context"))
        return;
    known = known.size && is_among(known.data[0], "\"'`") ? str_from(known, 1) : str_of("");
    known = str_ends(node_text(syntax, node_first(syntax, call)), "context")
                ? str_slice(known, 0, known.size - (known.size > 0))
                : str_before_last(known, '/');
    add(finder, (Binding){BINDING_PATH,
                          str_of(arena_printf(finder->links->arena, "%.*s/*",
                                              STR_ARG(known.size ? known : str_of(".")))),
                          .statement = NO_INDEX, .flags = BINDING_IS_USED_HERE});
}

static bool is_loader(const Syntax *syntax, NodeId node) {
    return node_is(syntax, node, "call_expression") &&
           str_in(node_text(syntax, node_first(syntax, node)), "require import require.context");
}

/* As in `const {a} = await import(x)`, and `import(x).then(({a}) => …)`. */
static NodeId pattern_taking(const Syntax *syntax, NodeId call) {
    NodeId parent = node_parent(syntax, call);
    if (node_is(syntax, parent, "member_expression") &&
        str_is(node_text(syntax, node_field(syntax, parent, "property")), "then")) {
        NodeId callback =
            node_first_named(syntax, node_field(syntax, node_parent(syntax, parent), "arguments"));
        NodeId first = node_first_named(syntax, node_field(syntax, callback, "parameters"));
        return node_is(syntax, first, "required_parameter") ? node_field(syntax, first, "pattern") : first;
    }
    parent = node_is(syntax, parent, "await_expression") ? node_parent(syntax, parent) : parent;
    return node_is(syntax, parent, "variable_declarator") ? node_field(syntax, parent, "name") : NO_NODE;
}

static void take_apart(Finder *finder, NodeId call) {
    const Syntax *syntax = finder->syntax;
    NodeId pattern = pattern_taking(syntax, call);
    if (!node_is(syntax, pattern, "object_pattern"))
        return;
    *map_at(&finder->taken_apart, start_of(finder, call)) = 1;
    for (NodeId part = node_first_named(syntax, pattern); part; part = node_next_named(syntax, part)) {
        NodeId key =
            node_is(syntax, part, "pair_pattern object_assignment_pattern") ? node_first(syntax, part) : part;
        /* A rest or a computed key may be any name. */
        take(finder, start_of(finder, call), node_first(syntax, key) ? str_of("") : node_text(syntax, key));
    }
}

/* Patterns under these keys choose what a tool checks or leaves out, and load nothing. */
static bool is_filter(const Syntax *syntax, NodeId node) {
    for (int depth = 0; node && depth < FILTER_DEPTH && !node_is(syntax, node, "pair"); depth++)
        node = node_parent(syntax, node);
    return node_is(syntax, node, "pair") && str_in(node_text(syntax, node_first(syntax, node)),
                                                   "include exclude ignore ignored ignores external");
}

/* An import is followed as one, and a mock uses nothing. */
static bool is_imported_or_mocked(const Syntax *syntax, NodeId node) {
    for (int depth = 0; node && depth < FILTER_DEPTH && !node_is(syntax, node, "call_expression"); depth++)
        node = node_parent(syntax, node);
    return node_is(syntax, node, "call_expression") &&
           str_in(node_text(syntax, node_first(syntax, node)),
                  "import require vi.mock vi.doMock vi.unmock jest.mock jest.doMock jest.unmock");
}

static void read_value(Finder *finder, NodeId node) {
    const Syntax *syntax = finder->syntax;
    if (node_has(syntax, node, ROLE_LITERAL)) {
        Str text = links_string(finder->links, node);
        text = node_is(syntax, node, "string_fragment") && str_starts(node_text(syntax, node), "/src/")
                   ? str_from(node_text(syntax, node), 1)
                   : text;
        if (text.size && may_be_path(text) && !is_imported_or_mocked(syntax, node) &&
            !(str_contains(text, "*") && is_filter(syntax, node)))
            add(finder, (Binding){BINDING_PATH, text, .statement = NO_INDEX});
    } else if (is_loader(syntax, node)) {
        read_loader(finder, node);
        take_apart(finder, node);
    }
}

static void survey(Finder *finder) {
    const Syntax *syntax = finder->syntax;
    for (NodeId node = ROOT_NODE + 1; node < syntax->count; node++) {
        if (node_has(syntax, node, ROLE_IMPORT) && !node_is(syntax, node, "call_expression")) {
            node = syntax->nodes[node].after - 1;
            continue;
        }
        if (node_has(syntax, node, ROLE_VARIABLE | ROLE_NAME) && !node_first(syntax, node))
            read_name(finder, node);
        else if (node_has(syntax, node, ROLE_LITERAL | ROLE_IMPORT) ||
                 node_has(syntax, node_parent(syntax, node), ROLE_STATEMENT) ||
                 str_starts(node_text(syntax, node), "require.context"))
            read_value(finder, node);
    }
}

static bool is_documented_as_public(const Finder *finder, NodeId statement) {
    const Syntax *syntax = finder->syntax;
    uint32_t end = start_of(finder, statement),
             start = syntax->nodes[node_previous(syntax, statement)].span.end;
    Str preface =
        str_slice(syntax->text, max_size(min_size(start, end), end - min_size(end, LONGEST_PREFACE)), end);
    return str_contains(preface, "@public") || str_contains(preface, "@beta") ||
           str_contains(preface, "@alias") || str_contains(preface, "@internal") ||
           str_contains(preface, "@lintignore") || str_contains(preface, "knipignore") ||
           str_contains(preface, "prune-ignore");
}

/* `local` is its name in this file. */
static void add_export(const Finder *finder, Binding binding, NodeId name, NodeId local) {
    uint64_t key = hash_str(node_text(finder->syntax, local));
    binding.name = binding.name.size ? binding.name : name_of(finder, name);
    binding.offset = start_of(finder, name);
    if (binding.statement == NO_INDEX && local && map_get(&finder->mentions, key) > 1)
        binding.flags |= BINDING_IS_USED_HERE;
    add(finder, binding);
}

/* Of a destructuring, only the names at its first level are sure to be bound. */
static void read_declarator(const Finder *finder, Binding binding, NodeId declarator) {
    const Syntax *syntax = finder->syntax;
    NodeId target = node_first(syntax, declarator);
    if (node_has(syntax, target, ROLE_VARIABLE))
        add_export(finder, binding, target, target);
    for (NodeId part = node_first_named(syntax, target); part; part = node_next_named(syntax, part)) {
        NodeId name = node_is(syntax, part, "pair_pattern") ? node_field(syntax, part, "value") : part;
        if (node_has(syntax, name, ROLE_VARIABLE))
            add_export(finder, binding, name, name);
    }
}

static void read_declaration(const Finder *finder, Binding binding, NodeId declaration) {
    const Syntax *syntax = finder->syntax;
    NodeId name = node_field(syntax, declaration, "name");
    binding.flags |=
        node_is(syntax, declaration, "interface_declaration type_alias_declaration enum_declaration")
            ? BINDING_IS_TYPE
            : 0;
    if (name && !node_is(syntax, declaration, "function_signature"))
        add_export(finder, binding, name, name);
    for (NodeId part = node_first_named(syntax, declaration); part; part = node_next_named(syntax, part))
        if (node_is(syntax, part, "variable_declarator"))
            read_declarator(finder, binding, part);
}

static void read_export_list(const Finder *finder, Binding binding, NodeId statement) {
    const Syntax *syntax = finder->syntax;
    for (NodeId entry = node_first_named(syntax, node_child(syntax, statement, "export_clause")); entry;
         entry = node_next_named(syntax, entry)) {
        NodeId local = node_field(syntax, entry, "name"), alias = node_field(syntax, entry, "alias");
        binding.member = name_of(finder, local);
        add_export(finder, binding, alias ? alias : local, local);
    }
}

static void read_export(const Finder *finder, NodeId statement) {
    const Syntax *syntax = finder->syntax;
    NodeId source = node_field(syntax, statement, "source"), word = node_child(syntax, statement, "default"),
           space = node_child(syntax, statement, "namespace_export"),
           declaration = node_field(syntax, statement, "declaration");
    Binding binding = {BINDING_EXPORT, .statement = source ? start_of(finder, statement) : NO_INDEX,
                       .flags = (is_documented_as_public(finder, statement) ? BINDING_IS_PUBLIC : 0) |
                                (node_child(syntax, statement, "type") ? BINDING_IS_TYPE : 0)};
    if (word)
        add_export(finder, binding, word,
                   declaration ? node_field(syntax, declaration, "name")
                               : node_field(syntax, statement, "value"));
    else if (space)
        add_export(finder, binding, syntax->nodes[space].after - 1, NO_NODE);
    else if (declaration)
        read_declaration(finder, binding, declaration);
    else if (node_child(syntax, statement, "*"))
        add(finder, (Binding){BINDING_PASSES_ALL, .statement = binding.statement});
    read_export_list(finder, binding, statement);
}

/* `<script src="./logic.ts">`, and `import("./a")` in the type of a comment. */
static void read_paths_after(const Finder *finder, Str text, const char *opener) {
    for (size_t at = 0; (at = str_find(text, opener) + strlen(opener)) < text.size;
         text = str_from(text, at)) {
        Str rest = str_from(text, at + 1), path = str_slice(rest, 0, min_size(rest.size, LONGEST_PATH));
        path.size = min_size(str_find(path, "\""), str_find(path, "'"));
        if (is_among(text.data[at], "\"'") && may_be_path(path))
            add(finder, (Binding){BINDING_PATH, path, .statement = NO_INDEX});
    }
}

static void read_asides(const Finder *finder) {
    const Outline *outline = finder->links->outline;
    if (outline->embedding) {
        read_paths_after(finder, outline->embedding->rest, "src=");
        read_paths_after(finder, outline->embedding->rest, "import(");
    }
    for (const Span *comment = outline->comments.items; comment != array_end(outline->comments); comment++) {
        Str text = outline_text(outline, *comment);
        if (str_starts(text, "/**") || str_starts(text, "///")) {
            read_paths_after(finder, text, "import(");
            read_paths_after(finder, text, str_starts(text, "///") ? "path=" : " from ");
        }
    }
}

/* Any other call gives the whole module, and a component's markup may use any member of a namespace. */
static void take_whole_modules(const Finder *finder, const Outline *outline) {
    for (const Import *import = outline->imports.items; import != array_end(outline->imports); import++) {
        Str text = outline_text(outline, import->statement);
        bool is_statement = (str_starts(text, "import") || str_starts(text, "export")) &&
                            !str_starts(text, "import(") && !is_word_byte(text.data[strlen("import")]);
        if (map_get(&finder->taken_apart, import->statement.start))
            continue;
        if (!is_statement || (outline->embedding && str_contains(text, "*")))
            take(finder, import->statement.start, str_of(""));
    }
}

void javascript_find_bindings(Links *links) {
    const Syntax *syntax = links->syntax;
    const Outline *outline = links->outline;
    Map empty = {.arena = links->arena};
    Finder finder = {links, syntax, empty, empty, empty};
    for (NodeId node = node_first(syntax, ROOT_NODE); node; node = node_next(syntax, node))
        if (node_is(syntax, node, "import_statement"))
            read_import(&finder, node);
    survey(&finder);
    take_whole_modules(&finder, outline);
    for (NodeId node = node_first(syntax, ROOT_NODE); node; node = node_next(syntax, node))
        if (node_is(syntax, node, "export_statement"))
            read_export(&finder, node);
    read_asides(&finder);
}

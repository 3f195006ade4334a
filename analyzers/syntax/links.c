#include "analyzers/syntax/links.h"

#include "base/utf8.h"

/* Each name of a long list repeats the path before it, which would be quadratic without a limit. */
enum { LONGEST_PART = 400 };

void links_add(Links *links, NodeId statement, NodeId name, Str target, ImportScheme scheme, unsigned flags) {
    const Node *nodes = links->syntax->nodes;
    if (target.size)
        array_push(links->arena, links->outline->imports,
                   (Import){nodes[statement].span, nodes[name].span,
                            utf8_prefix(target, 2 * (size_t)LONGEST_PART), scheme, flags});
}

static void add_without_spaces(Buffer *joined, Str text) {
    text = utf8_prefix(text, LONGEST_PART);
    for (size_t i = 0; i < text.size; i++)
        if (!is_space(text.data[i]))
            buffer_add_byte(joined, text.data[i]);
}

Str links_join(const Links *links, Str first, const char *separator, Str second) {
    Buffer joined = {.arena = links->arena};
    add_without_spaces(&joined, first);
    buffer_add(&joined, str_of(first.size && second.size ? separator : ""));
    add_without_spaces(&joined, second);
    return buffer_str(&joined);
}

Str links_string(const Links *links, NodeId string) {
    Str text = node_text(links->syntax, string);
    bool is_plain =
        node_has(links->syntax, string, ROLE_LITERAL) && text.size > 2 && strchr("\"'`", text.data[0]);
    return is_plain ? str_slice(text, 1, text.size - 1) : str_of("");
}

void links_keep_functions(Outline *outline) {
    for (size_t i = 0; i < outline->functions.count; i++)
        outline->functions.items[i].reach = REACH_UNKNOWN;
}

void links_keep_imports(Outline *outline) {
    for (size_t i = 0; i < outline->imports.count; i++)
        outline->imports.items[i].flags |= IMPORT_KEPT;
}

static void add_package(Links *links, NodeId node) {
    const Syntax *syntax = links->syntax;
    Outline *outline = links->outline;
    NodeId name = node_child(
        syntax, node,
        "identifier scoped_identifier qualified_identifier qualified_name namespace_name package_identifier");
    Package package = {.span = syntax->nodes[node].span};
    bool is_nested =
        outline->packages.count &&
        (node_parent(syntax, node) != ROOT_NODE || node_is(syntax, name, "package_identifier")) &&
        span_holds(array_last(outline->packages).span, package.span.start);
    package.name = links_join(links, is_nested ? array_last(outline->packages).name : str_of(""), ".",
                              str_replace(links->arena, node_text(syntax, name), "\\", "."));
    if (!node_field(syntax, node, "body"))
        package.span.end = (uint32_t)syntax->text.size;
    /* Scala's clauses in a row name one package. */
    outline->packages.count -= is_nested && !node_field(syntax, node, "body");
    array_push(links->arena, outline->packages, package);
}

void links_collect(Links *links, const Language *language) {
    const Syntax *syntax = links->syntax;
    for (NodeId node = ROOT_NODE + 1; node < syntax->count; node++) {
        if (node_has(syntax, node, ROLE_IMPORT))
            language->read_import(links, node);
        else if (node_has(syntax, node, ROLE_PACKAGE))
            add_package(links, node);
        else if (node_has(syntax, node, ROLE_QUOTED_CODE))
            array_push(links->arena, links->outline->quoted_code, syntax->nodes[node].span);
    }
    if (language->refine)
        language->refine(links);
}

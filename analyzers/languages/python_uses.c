#include "analyzers/languages/python_uses.h"

#include "base/hash.h"
#include "base/map.h"

typedef struct {
    bool looks_names_up; /* by strings */
    bool exports_all;
    Map members; /* the names that follow a dot */
} Survey;

static void survey_export(Survey *survey, const Syntax *syntax, NodeId name) {
    NodeId statement = node_parent(syntax, name);
    if (node_is(syntax, statement, "attribute"))
        statement = node_parent(syntax, statement);
    for (NodeId node = name + 1; node < syntax->nodes[statement].after; node++) {
        if (!node_has(syntax, node, ROLE_VARIABLE) ||
            str_in(node_text(syntax, node), "append extend list tuple str"))
            continue;
        survey->looks_names_up = true;
        survey->exports_all |= str_in(node_text(syntax, node), "dir globals locals vars");
    }
}

static Survey survey_file(const Links *links) {
    const Syntax *syntax = links->syntax;
    Survey survey = {.members = {.arena = links->arena}};
    for (NodeId node = ROOT_NODE; node < syntax->count;
         node = node_has(syntax, node, ROLE_IMPORT) ? syntax->nodes[node].after : node + 1) {
        if (!node_has(syntax, node, ROLE_VARIABLE | ROLE_NAME))
            continue;
        Span span = syntax->nodes[node].span;
        Str name = node_text(syntax, node);
        if (span.start && syntax->text.data[span.start - 1] == '.')
            *map_at(&survey.members, hash_str(name)) = 1;
        if (span.end < syntax->text.size && syntax->text.data[span.end] == '(')
            survey.looks_names_up |=
                str_in(name, "globals locals eval exec usefixtures getfixturevalue lazy_fixture");
        else if (str_is(name, "__all__"))
            survey_export(&survey, syntax, node);
    }
    return survey;
}

/* The module that the import's name stands for. A plain `import a.b` binds `a`. */
static Str bound_module(const Outline *outline, const Import *import) {
    Str root = str_slice(import->target, 0, str_find(import->target, "."));
    return !(import->flags & IMPORT_MAY_BE_MEMBER) && str_equal(root, outline_text(outline, import->name))
               ? root
               : import->target;
}

/* Loading `a.b` makes it a member of `a`, through which the file may reach it. */
static void keep_submodules(Links *links, const Survey *survey) {
    Outline *outline = links->outline;
    Map bound = {.arena = links->arena};
    for (size_t i = 0; i < outline->imports.count; i++)
        *map_at(&bound, hash_str(bound_module(outline, &outline->imports.items[i]))) = 1;
    for (size_t i = 0; i < outline->imports.count; i++) {
        Import *import = &outline->imports.items[i];
        for (Str path = import->target; str_contains(path, "."); path = str_before_last(path, '.'))
            if (map_get(&bound, hash_str(str_before_last(path, '.'))) &&
                map_get(&survey->members, hash_str(str_after_last(path, '.'))))
                import->flags |= IMPORT_KEPT;
    }
}

void python_find_hidden_uses(Links *links) {
    const Syntax *syntax = links->syntax;
    if (str_contains(syntax->text, "locals()") || str_contains(syntax->text, "globals()"))
        links_keep_functions(links->outline);
    Survey survey = survey_file(links);
    keep_submodules(links, &survey);
    if (survey.exports_all)
        links_keep_imports(links->outline);
    for (NodeId node = ROOT_NODE; survey.looks_names_up && node < syntax->count;
         node = node_has(syntax, node, ROLE_DOCSTRING) ? syntax->nodes[node].after : node + 1)
        if (node_has(syntax, node, ROLE_LITERAL) && node_is(syntax, node, "string_content"))
            array_push(links->arena, links->outline->quoted_code, syntax->nodes[node].span);
}

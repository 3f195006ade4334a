#include "engine/secrets.h"

#include "analyzers/analyzer.h"
#include "model/secrets.h"

static bool search_tree(Facts *facts, Tree *tree, const Matchers *matchers, Arena *arena) {
    const Outline *outline = NULL;
    MatchJob job = {tree, facts, facts, arena};
    Error limit;
    if (!matchers_start_secrets(matchers, &job))
        return true;
    if (tree_language(tree) != &language_text && !tree_outline(&outline, tree, &limit))
        return false;
    *facts = (Facts){0};
    if (outline)
        analyzers_measure(facts, outline, arena);
    matchers_find_secrets(matchers, &job);
    return true;
}

const Facts *workspace_find_secrets(const Workspace *workspace, const char *path, Str text, Arena *arena) {
    Facts *facts = arena_new(arena, Facts, 1);
    Arena parser_heap = {0};
    const Language *language = language_detect(language_hint(path), text, arena);
    language = language_is_host(language) ? &language_text : language;
    Tree *tree = language ? tree_open(language, text, arena, &parser_heap) : NULL;
    if (tree && search_tree(facts, tree, workspace->matchers, arena))
        secrets_mark(facts, arena);
    else
        array_push(arena, facts->secret_lines, (Span){1, UINT32_MAX});
    if (tree)
        tree_close(tree);
    arena_free(&parser_heap);
    return facts;
}

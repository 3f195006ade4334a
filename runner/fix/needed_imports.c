#include "runner/fix/needed_imports.h"

/* Python modules that are imported for what that alone does. */
#define ACTING_MODULES                                                                                       \
    "antigravity mpl_toolkits pillow_avif pkg_resources readline rlcompleter setuptools sitecustomize this"

static const ImportFacts *import_of(const Facts *facts, const Finding *finding) {
    for (size_t i = 0; i < facts->imports.count; i++)
        if (facts->imports.items[i].line == finding->line &&
            facts->imports.items[i].column == finding->column)
            return &facts->imports.items[i];
    return NULL;
}

static bool acts_when_loaded(const Review *review, uint32_t file, const ImportFacts *import) {
    const Facts *facts = review->files.items[file].facts;
    Str target = str_of(facts_text(facts, import->target));
    for (uint32_t i = review->graph.first[file]; i < review->graph.first[file + 1]; i++) {
        const ImportEdge *edge = &review->graph.edges.items[i];
        if (&facts->imports.items[edge->import] == import &&
            review->files.items[edge->to].facts->file.has_effects)
            return true;
    }
    return import->scheme == SCHEME_PYTHON &&
           str_in(str_slice(target, 0, str_find(target, ".")), ACTING_MODULES);
}

/* Whether `user` mentions the name, and does not import it from the same place by itself. */
static bool takes_name(const Facts *user, Str name, Str target) {
    bool is_mentioned = false;
    for (size_t i = 0; i < user->imports.count; i++) {
        if (str_is(target, facts_text(user, user->imports.items[i].target)))
            return false;
        is_mentioned |= (user->imports.items[i].flags & IMPORT_WILDCARD) != 0;
    }
    for (size_t i = 0; i < user->names.count && !is_mentioned; i++)
        is_mentioned = user->names.items[i] == (uint32_t)hash_str(name);
    return is_mentioned;
}

bool import_is_needed(const Review *review, const Finding *finding) {
    const ReviewFile *file = &review->files.items[finding->file];
    const ImportFacts *import = import_of(file->facts, finding);
    if (!import || (import->scheme != SCHEME_PYTHON && import->scheme != SCHEME_NODE))
        return false;
    Str name = str_of(facts_text(file->facts, import->name)),
        target = str_of(facts_text(file->facts, import->target));
    /* Only in Python is whatever a module imports also its member. */
    for (size_t i = 0;
         import->scheme == SCHEME_PYTHON && file->links.fan.fan_in && i < review->graph.edges.count; i++) {
        const ImportEdge *edge = &review->graph.edges.items[i];
        if (edge->to == finding->file && takes_name(review->files.items[edge->from].facts, name, target))
            return true;
    }
    return acts_when_loaded(review, finding->file, import);
}

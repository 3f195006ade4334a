/* Lends one file to one plugin. */
#include <math.h>

#include "base/utf8.h"
#include "rules/custom/matcher.h"

enum { LONGEST_MESSAGE = 1000 };

typedef struct {
    AssayFile file; /* first, so that a call from the plugin leads back here */
    const Plugin *plugin;
    const MatchJob *job;
    ColumnCursor cursor;
    double totals[ADDED_METRIC_LIMIT];
    const char *failure;
} PluginCall;

static const AssayNode *lend_tree(const AssayFile *file, size_t *count) {
    PluginCall *call = (PluginCall *)file;
    TreeNodes nodes = {0};
    Error limit;
    if (!tree_nodes(&nodes, call->job->tree, &limit))
        call->failure = str_copy(call->job->arena, str_of(limit.message));
    *count = nodes.count;
    return nodes.items;
}

static void take_report(const AssayFile *file, size_t rule, AssaySpan span, const char *message) {
    PluginCall *call = (PluginCall *)file;
    if (rule >= call->plugin->rules.count || span.start > span.end || span.end > file->size || !message) {
        call->failure = "it reported an unknown rule, a place outside the file, or no message";
        return;
    }
    message = str_copy(call->job->arena, utf8_prefix(str_of(message), LONGEST_MESSAGE));
    match_add(call->job, (Match){call->plugin->rules.items[rule], message, {span.start, span.end}},
              &call->cursor);
    MatchFacts *match = &array_last(call->job->found->matches);
    match->quoted_lines = (Span){match->line, match->end_line};
}

static void take_measure(const AssayFile *file, size_t metric, double value) {
    PluginCall *call = (PluginCall *)file;
    if (metric >= call->plugin->metrics.count || !isfinite(value) || value < 0) {
        call->failure = "it measured an unknown metric, or gave a value that is negative or not finite";
        return;
    }
    double *total = &call->totals[metric];
    *total =
        call->plugin->definition->metrics[metric].total == ASSAY_MAX ? fmax(*total, value) : *total + value;
}

static AssayFunction lend_function(const Outline *outline, const Facts *facts, size_t index) {
    const OutlineFunction *function = &outline->functions.items[index];
    const FunctionFacts *measured = &facts->functions.items[index];
    bool is_named_there =
        str_starts(str_from(outline->text, function->name_offset), facts_text(facts, measured->name));
    return (AssayFunction){
        facts_text(facts, measured->name),
        facts_text(facts, measured->qualified_name),
        {function->span.start, function->span.end},
        {function->name_offset,
         function->name_offset + (is_named_there ? (uint32_t)strlen(facts_text(facts, measured->name)) : 0)},
        function->parent,
        measured->parameters,
        measured->cyclomatic,
        measured->cognitive,
        measured->nesting,
        measured->code_lines};
}

static AssayFile lend_file(const Outline *outline, const MatchJob *job) {
    size_t function_count = min_size(outline->functions.count, job->facts->functions.count);
    AssayFunction *functions = arena_new(job->arena, AssayFunction, function_count);
    AssaySpan *comments = arena_new(job->arena, AssaySpan, outline->comments.count);
    const char **imports = arena_new(job->arena, const char *, outline->imports.count);
    for (size_t i = 0; i < function_count; i++)
        functions[i] = lend_function(outline, job->facts, i);
    for (size_t i = 0; i < outline->comments.count; i++)
        comments[i] = (AssaySpan){outline->comments.items[i].start, outline->comments.items[i].end};
    for (size_t i = 0; i < outline->imports.count; i++)
        imports[i] = str_copy(job->arena, outline->imports.items[i].target);
    return (AssayFile){language_id(tree_language(job->tree)),
                       outline->text.data,
                       outline->text.size,
                       functions,
                       function_count,
                       comments,
                       outline->comments.count,
                       imports,
                       outline->imports.count,
                       lend_tree,
                       take_report,
                       take_measure};
}

void plugin_review(const Plugin *plugin, const MatchJob *job) {
    PluginCall call = {.plugin = plugin, .job = job};
    const Outline *outline = NULL;
    Error limit;
    const char *failure = limit.message;
    if (tree_outline(&outline, job->tree, &limit)) {
        call.file = lend_file(outline, job);
        plugin_guard_enter(plugin->definition->name);
        failure = plugin->definition->review(&call.file);
        plugin_guard_leave();
    }
    if (failure || call.failure)
        match_add_failure(job, arena_printf(job->arena, "the plugin %s", plugin->definition->name),
                          call.failure ? call.failure : failure);
    for (size_t i = 0; i < plugin->metrics.count; i++) {
        MeasureFacts measure = {call.totals[i],
                                facts_add_text(job->found, str_of(plugin->metrics.items[i]), job->arena)};
        array_push(job->arena, job->found->measures, measure);
    }
}

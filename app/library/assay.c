#include <assay/assay.h>
#include <errno.h>
#include <locale.h>
#include <stdlib.h>

#include "base/suggest.h"
#include "engine/dashboard/dashboard.h"
#include "report/report.h"

struct Assay {
    ReviewRequest options, request;
    Workspace workspace;
    const Review *review;
    bool has_review;
    const AssayFinding *findings;
    Error err;
    locale_t plain; /* numbers are read and written the same way, whatever the program's locale */
    Arena arena, request_arena;
};

Assay *assay_new(void) {
    Assay *assay = memory_zeroed(1, sizeof *assay);
    assay->plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return assay;
}

static void forget_review(Assay *assay) {
    workspace_close(&assay->workspace);
    arena_free(&assay->request_arena);
    assay->workspace = (Workspace){0};
    assay->has_review = false;
}

void assay_free(Assay *assay) {
    if (!assay)
        return;
    forget_review(assay);
    freelocale(assay->plain);
    arena_free(&assay->arena);
    free(assay);
}

const char *assay_error(const Assay *assay) {
    return assay->err.message;
}

bool assay_set(Assay *assay, const char *option, const char *value) {
    ReviewRequest *to = &assay->options;
    const struct {
        const char *name, **text;
        StringList *list;
        bool *is_on;
    } options[] = {{"config", &to->config},
                   {"config-from", &to->config_from},
                   {"since", &to->since},
                   {"set", .list = &to->assignments},
                   {"plugin", .list = &to->plugins},
                   {"cache-dir", .list = &to->cache_dirs},
                   {"coverage", .list = &to->coverage},
                   {"import", .list = &to->imports},
                   {"coverage-optional", .is_on = &to->coverage_is_optional},
                   {"plugins-optional", .is_on = &to->plugins_are_optional},
                   {"staged", .is_on = &to->is_staged},
                   {"no-cache", .is_on = &to->no_cache},
                   {"no-baseline", .is_on = &to->no_baseline},
                   {"no-exclude", .is_on = &to->no_exclude}};
    size_t i = 0;
    while (i < COUNT(options) && strcmp(options[i].name, option) != 0)
        i++;
    if (i == COUNT(options))
        return fail(&assay->err, "unknown option \"%s\". <assay/assay.h> lists them.", option);
    if (!options[i].is_on == !value)
        return fail(&assay->err, "the option \"%s\" takes %s", option,
                    value ? "NULL, and no value" : "a value");
    if (options[i].is_on)
        *options[i].is_on = true;
    else if (options[i].text)
        *options[i].text = str_copy(&assay->arena, str_of(value));
    else if (options[i].list)
        array_push(&assay->arena, *options[i].list, str_copy(&assay->arena, str_of(value)));
    return true;
}

static void list_findings(Assay *assay) {
    const FindingList *list = &assay->review->findings;
    AssayFinding *findings = arena_new(&assay->workspace.arena, AssayFinding, list->count);
    for (size_t i = 0; i < list->count; i++) {
        const Finding *own = &list->items[i];
        findings[i] = (AssayFinding){own->rule->id,
                                     severity_names[own->severity],
                                     state_names[own->state],
                                     own->message,
                                     own->path,
                                     own->function_name,
                                     own->line,
                                     own->column,
                                     own->end_line};
    }
    assay->findings = findings;
}

static bool check_change(const ReviewRequest *request, Error *err) {
    if (request->buffer_path && (request->is_staged || request->since))
        return fail(err, "a buffer is no change in Git. Review it without \"staged\" and \"since\".");
    return !request->is_staged || !request->since ||
           fail(err, "\"staged\" and \"since\" name different changes. Choose one.");
}

static bool check_buffer(const Assay *assay, Error *err) {
    const char *path = assay->request.buffer_path;
    return !path || (assay->review->files.count && !assay->review->files.items[0].unknown_language) ||
           assay->review->skipped.count ||
           fail(err, "%s is not source code in a language that assay reads. Give it its usual extension.",
                path);
}

/* The arguments may point into the last review, so they were copied into `arena` before that goes. */
static AssayVerdict review(Assay *assay, ReviewRequest request, Arena arena) {
    locale_t before = uselocale(assay->plain);
    Error *err = &assay->err;
    forget_review(assay);
    assay->request = request;
    assay->request_arena = arena;
    assay->has_review = check_change(&request, err) &&
                        workspace_open(&assay->workspace, &assay->request, err) &&
                        workspace_review(&assay->review, &assay->workspace, err) && check_buffer(assay, err);
    /* A program may keep a review for long. Meanwhile others should get what it measured. */
    if (assay->workspace.cache)
        cache_store(assay->workspace.cache);
    uselocale(before);
    if (!assay->has_review)
        return ASSAY_TROUBLE;
    list_findings(assay);
    return assay->review->passed ? ASSAY_PASSED : ASSAY_FAILED;
}

AssayVerdict assay_review(Assay *assay, const char *const *paths, size_t count) {
    ReviewRequest request = assay->options;
    Arena arena = {0};
    for (size_t i = 0; i < count; i++)
        array_push(&arena, request.paths, str_copy(&arena, str_of(paths[i])));
    return review(assay, request, arena);
}

AssayVerdict assay_review_buffer(Assay *assay, const char *path, const char *bytes, size_t size) {
    ReviewRequest request = assay->options;
    Arena arena = {0};
    request.buffer_path = str_copy(&arena, str_of(path));
    request.buffer = (Str){str_copy(&arena, (Str){size ? bytes : "", size}), size};
    return review(assay, request, arena);
}

const AssayFinding *assay_finding(const Assay *assay, size_t index) {
    return assay->has_review && index < assay->review->findings.count ? &assay->findings[index] : NULL;
}

double assay_metric(const Assay *assay, const char *name) {
    if (!assay->has_review)
        return NAN;
    size_t metric = name_index(name, metric_names, METRIC_COUNT);
    if (metric == METRIC_COUNT)
        metric = settings_find_metric(&assay->workspace.settings, name);
    return metric == METRIC_ABSENT ? NAN : assay->review->summary.values[metric];
}

static bool write_report(Assay *assay, const ReportFormat *format, FILE *stream) {
    Dashboard dashboard;
    ReportOptions options = {.all_findings = true, .jobs = assay->workspace.worker_count};
    if (format == &report_html) {
        if (!dashboard_gather(&dashboard, assay->review, &assay->workspace, (DashboardRequest){0},
                              &assay->err))
            return false;
        options.dashboard = &dashboard;
    }
    format->write(stream, assay->review, &options);
    return (fflush(stream) == 0 && !ferror(stream)) ||
           fail(&assay->err, "cannot write the report: %s", file_error_text(errno));
}

bool assay_write_report(Assay *assay, const char *format, FILE *stream) {
    if (!assay->has_review)
        return fail(&assay->err, "there is no review to report. Call assay_review first.");
    if (!report_format(format)) {
        StringList names = report_format_names(&assay->request_arena);
        return fail(&assay->err, "unknown format \"%s\". %s", format,
                    suggest_sentence(&assay->request_arena, format, names.items, names.count));
    }
    locale_t before = uselocale(assay->plain);
    bool ok = write_report(assay, report_format(format), stream);
    uselocale(before);
    return ok;
}

#include "analyzers/semantic/flow/ownership.h"
#include "rules/bugs/inspection.h"

enum { FEWEST_RELEASES = 2 };

/* It is tested, or given to a function that cannot keep it. */
static bool stays_owned(const Inspection *inspection, const Term *use) {
    const Term *call = call_given(use);
    if (call == no_term)
        return use->slot == AS_CONDITION || term_is_comparison(use->parent) || use->parent->op == OP_NOT ||
               use->parent->op == OP_TYPEOF;
    return (callee_traits(survey_callees(inspection), call) & CALLEE_KEEPS_NOTHING) ||
           str_ends(name_of(inspection, call), "printf");
}

static bool is_abandoned(const Inspection *inspection, const Term *name) {
    const Variable *variable = name->variable;
    if (variable->is_shared || value_goes_on(name) || variable->declaration->parent->slot == AS_PARAMETER)
        return false;
    bool is_used = false;
    for (size_t i = 0; i < variable->mentions.count; i++) {
        const Term *use = variable->mentions.items[i];
        if (use != name && use != variable->declaration && !stays_owned(inspection, use))
            return false;
        is_used |= call_given(use) != no_term;
    }
    return is_used;
}

static void record_acquisition(const Inspection *inspection, Callees *callees, const Term *name) {
    const Term *call = call_filling(name);
    if ((callee_traits(callees, call) & (CALLEE_ACQUIRES | CALLEE_ALLOCATES)) != CALLEE_ACQUIRES ||
        name->variable->mentions.count > MOST_MENTIONS)
        return;
    bool is_released = find_release(callees, name->variable, name->variable->function->span);
    if (!is_released && !is_abandoned(inspection, name))
        return;
    AcquisitionFacts found = {
        call->first->hash, term_line(inspection, name), column_at(inspection, name->span.start),
        column_at(inspection, name->span.end),
        is_released ? 0 : facts_add_text(inspection->facts, text_of(inspection, name), inspection->arena)};
    array_push(inspection->arena, inspection->facts->acquisitions, found);
}

static void inspect(const Inspection *inspection, const Term *term) {
    const Term *name = term_first(term);
    if (term->anomaly == ANOMALY_LEAK)
        report_bug_with(inspection, term,
                        SAY("%s is not released on this path", spelt(inspection, term->origin)), term->origin,
                        "it is acquired here");
    else if (name->variable && term_without_casts(term_last(term))->kind == TERM_CALL &&
             is_in(inspection, "c") &&
             !str_is(text_of(inspection, term_part(name->variable->function, AS_KEY)), "main"))
        record_acquisition(inspection, survey_callees(inspection), name);
}

/* A place where the project releases what a callee gives. */
typedef struct {
    const char *path;
    uint32_t line, releases, others;
} Pair;

typedef Array(Pair) PairList;

static void count_acquisitions(const ReviewFile *file, Map *positions, PairList *pairs) {
    for (size_t i = 0; i < file->facts->acquisitions.count; i++) {
        const AcquisitionFacts *own = &file->facts->acquisitions.items[i];
        size_t index = map_index(positions, own->callee, pairs->count);
        if (index == pairs->count)
            array_push(positions->arena, *pairs, (Pair){0});
        Pair *pair = &pairs->items[index];
        if (own->variable)
            pair->others++;
        else if (pair->releases++ == 0)
            *pair = (Pair){file->path, own->line, 1, pair->others};
    }
}

static void report_abandoned(const Check *check, const Map *positions, PairList pairs) {
    const Facts *facts = check->file->facts;
    for (size_t i = 0; i < facts->acquisitions.count; i++) {
        const AcquisitionFacts *own = &facts->acquisitions.items[i];
        const Pair *pair = &pairs.items[map_get(positions, own->callee) - 1];
        if (!own->variable || pair->releases < FEWEST_RELEASES * pair->others)
            continue;
        Finding *finding =
            report_at(check, own->line, own->column,
                      arena_printf(check->arena, "%s is never released", facts_text(facts, own->variable)));
        finding->end_column = own->end_column;
        finding->identity.body = finding->identity.signature = own->callee;
        finding->related = (Related){pair->path, "the result of the same call is released here", pair->line};
    }
}

static void check_project(const Check *check) {
    Review *review = check->review;
    Map positions = {.arena = check->arena};
    PairList pairs = {0};
    for (size_t i = 0; i < review->files.count; i++)
        count_acquisitions(&review->files.items[i], &positions, &pairs);
    for (uint32_t i = 0; pairs.count && i < review->files.count; i++)
        if (rule_covers(&review->files.items[i], check->rule))
            report_abandoned(&(Check){review, check->rule, &review->files.items[i], i, check->arena},
                             &positions, pairs);
}

const Rule rule_resource_leak = {
    .id = "resource-leak",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, false}},
    .what = "A function returns without releasing what it acquired.",
    .why = "Each time that path is taken, memory or a handle is lost.",
    .notes =
        "Beside those of the C library, it learns pairs from the code. A function shows one when it releases "
        "what a call gave it, and then every way out must do so. In C, a result that is never released is found "
        "if other functions release what the same call gives them.",
    .bad = "--- load.c\n"
           "int load(void) {\n"
           "    Page *page = page_acquire();\n"
           "    if (!is_ready()) return -1;\n"
           "    page_release(page);\n"
           "    return 0;\n"
           "}\n",
    .good = "--- load.c\n"
            "int load(void) {\n"
            "    if (!is_ready()) return -1;\n"
            "    Page *page = page_acquire();\n"
            "    page_release(page);\n"
            "    return 0;\n"
            "}\n",
    .inspect = inspect,
    .check_project = check_project,
    .kinds = ON_ANOMALY(LEAK) | ON(ASSIGN) | ON(DECLARE),
    .languages = "c cpp go java csharp",
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};

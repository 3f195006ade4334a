#include "engine/dashboard/dashboard.h"

#include "base/path.h"
#include "engine/dashboard/advice.h"
#include "engine/dashboard/former_sources.h"
#include "engine/dashboard/shown_sources.h"
#include "engine/explain/alignment.h"
#include "gates/score/cost.h"
#include "rules/rules.h"

/* Enough that each team finds some in its own folder. */
enum { MOST_FIXES_SHOWN = 500 };

typedef struct {
    Dashboard *dashboard;
    IndexList *line_starts; /* for each file, once it is needed; the last is the end of the text */
    Arena *arena;
    Arena scratch;
} Pairing;

static Listing listing_of(Pairing *pairing, const ClonePlace *place) {
    Str text = pairing->dashboard->sources[place->file].text;
    IndexList *starts = &pairing->line_starts[place->file];
    if (!starts->count) {
        for (Str rest = text, line; str_split(&rest, '\n', &line);)
            array_push(pairing->arena, *starts, (uint32_t)(line.data - text.data));
        array_push(pairing->arena, *starts, (uint32_t)text.size);
    }
    /* The file may have been edited since it was measured. */
    size_t last = starts->count - 1;
    Str lines = str_slice(text, starts->items[min_size(place->line - 1, last)],
                          starts->items[min_size(place->end_line, last)]);
    return (Listing){pairing->dashboard->review.files.items[place->file].facts, lines, place->line};
}

static void add_pair(Pairing *pairing, ClonePair pair) {
    Dashboard *dashboard = pairing->dashboard;
    const ClonePlace *places = dashboard->review.clones.items[pair.clone].places.items;
    const ClonePlace *left = &places[pair.left], *right = &places[pair.right];
    if (dashboard->sources[left->file].absence || dashboard->sources[right->file].absence)
        return;
    RowList rows = align_listings(listing_of(pairing, left), listing_of(pairing, right), &pairing->scratch);
    char *signs = arena_new(pairing->arena, char, rows.count + 1);
    for (size_t i = 0; i < rows.count; i++)
        signs[i] = ROW_SIGNS[rows.items[i].mark];
    pair.rows = signs;
    array_push(pairing->arena, dashboard->pairs, pair);
    arena_reset(&pairing->scratch);
}

/* The place that another is shown beside: the most similar one, or else the first that has its text. */
static uint32_t counterpart(const Dashboard *dashboard, const Clone *clone, uint32_t place, uint32_t *first) {
    if (clone->is_similar)
        return clone->places.items[place].partner;
    if (dashboard->sources[clone->places.items[*first].file].absence)
        *first = place;
    return *first;
}

static void pair_clones(Dashboard *dashboard, Arena *arena) {
    const Review *review = &dashboard->review;
    Pairing pairing = {dashboard, arena_new(arena, IndexList, review->files.count), arena};
    for (uint32_t i = 0; i < review->clones.count; i++) {
        const Clone *clone = &review->clones.items[i];
        for (uint32_t place = 0, first = 0; place < clone->places.count; place++) {
            uint32_t other = counterpart(dashboard, clone, place, &first);
            bool comes_later = other > place && clone->places.items[other].partner == place;
            if (other != place && !comes_later)
                add_pair(&pairing,
                         (ClonePair){i, (uint32_t)min_size(other, place), (uint32_t)max_size(other, place)});
        }
    }
    arena_free(&pairing.scratch);
}

static bool may_quote(const Dashboard *dashboard, uint32_t file) {
    return dashboard->sources && dashboard->sources[file].withheld.count == 0;
}

/* The message of a comment, a bug, a query or another tool can quote the source. That of a resolved finding
 * quotes the base, which is not in the page. */
static void drop_quotes(FindingList *findings, const Dashboard *dashboard, bool are_resolved, Arena *arena) {
    findings->items = arena_copy(arena, findings->items, findings->count * sizeof(Finding));
    findings->capacity = findings->count;
    for (size_t i = 0; i < findings->count; i++) {
        Finding *finding = &findings->items[i];
        if (!are_resolved && may_quote(dashboard, finding->file))
            continue;
        if (finding->rule == &rule_todo_comment)
            finding->message = "a comment marks unfinished work";
        else if (!rule_is_builtin(finding->rule) || finding->rule->inspect)
            finding->message = finding->rule->what;
    }
}

static void price_findings(Dashboard *dashboard, Arena *arena) {
    const Review *review = &dashboard->review;
    dashboard->debt_minutes = arena_new(arena, double, review->files.count);
    dashboard->parts = arena_new(arena, const ScorePart *, review->settings->registry->rules.count);
    for (size_t i = 0; i < review->findings.count; i++) {
        const Finding *finding = &review->findings.items[i];
        dashboard->parts[finding->rule_index] = finding_part(finding);
        if (finding->state != STATE_SUPPRESSED)
            dashboard->debt_minutes[finding->file] += finding_minutes(review, finding);
    }
}

static StringList scope_of(const Workspace *workspace, Arena *arena) {
    const ReviewRequest *request = workspace->request;
    StringList scope = {0};
    for (size_t i = 0; project_naming(&workspace->project, "") != PLACE_NAMED && i < request->paths.count;
         i++) {
        const char *real = file_real_path(request->paths.items[i], arena);
        const char *below = real ? path_below(workspace->project.top, real) : NULL;
        array_push(arena, scope, below ? below : request->paths.items[i]);
    }
    if (request->owner)
        array_push(arena, scope, request->owner);
    return scope;
}

bool dashboard_gather(Dashboard *out, const Review *review, Workspace *workspace, DashboardRequest request,
                      Error *err) {
    Arena *arena = &workspace->arena;
    const char *name = path_name(workspace->project.top);
    *out = (Dashboard){.project = *name ? name : "/", .review = *review, .history = request.history};
    out->scope = scope_of(workspace, arena);
    if (!request.no_source) {
        out->sources = shown_sources_read(review, workspace);
        pair_clones(out, arena);
        workspace_end_stage(workspace, "text");
    }
    if (review->change_name)
        former_sources_read(out, review, workspace);
    /* The page lists no suppression comments, whose reasons are source text too. */
    out->review.suppressions.count = 0;
    drop_quotes(&out->review.findings, out, false, arena);
    drop_quotes(&out->review.resolved, out, true, arena);
    price_findings(out, arena);
    return advice_draw(&out->advice, &out->review, workspace,
                       (AdviceRequest){request.history || review->change_name, MOST_FIXES_SHOWN}, err);
}

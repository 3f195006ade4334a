#include "gates/config/loosening.h"

#include "base/hash.h"
#include "base/map.h"
#include "base/path.h"
#include "gates/findings.h"

typedef struct {
    const Settings *before, *after;
    LooseningList list;
    Arena *arena;
} Finder;

static void add_at(Finder *finder, JsonPlace place, const char *message) {
    const char *own = finder->after->rule_file ? finder->after->rule_file : finder->before->rule_file;
    if (place.line == 0 || str_starts(str_of(place.file), "assay:"))
        place = (JsonPlace){own ? own : "assay.json", 1, 1};
    array_push(finder->arena, finder->list, (Loosening){place.file, message, place.line, place.column});
}

/* `file` is NULL for the rules that apply where no override does. */
static const char *loosening_text(Arena *arena, const char *rule, const Option *option,
                                  const double values[2], const ReviewFile *file) {
    const char *where = file ? arena_printf(arena, " for files such as %s", file->path) : "";
    if (option == &option_enabled)
        return arena_printf(arena, "the change turns %s off%s", rule, where);
    return arena_printf(arena, "the change loosens %s.%s from %s to %s%s", rule, option->name,
                        option_value_text(arena, option, values[0]),
                        option_value_text(arena, option, values[1]), where);
}

/* `rules` are the rule before and after. True if it reported the option. */
static bool compare_option(Finder *finder, const Rule *rules[2], const Option *option,
                           const ReviewFile *file) {
    const char *path = file ? file->project_path : NULL, *language = file ? file->language : NULL;
    const Registry *before = finder->before->registry, *after = finder->after->registry;
    const double values[] = {registry_option(before, rules[0], option, path, language),
                             registry_option(after, rules[1], option, path, language)};
    if (!option_is_looser(option, values[0], values[1]) ||
        registry_option(before, rules[0], &option_enabled, path, language) == 0)
        return false;
    /* Of a rule that is turned off, that is all there is to say. */
    if (option != &option_enabled && registry_option(after, rules[1], &option_enabled, path, language) == 0)
        return false;
    const Assignment *cause = registry_assignment(after, rules[1]->id, option, path, language);
    add_at(finder, cause ? cause->origin : rules[1]->origin,
           loosening_text(finder->arena, rules[0]->id, option, values, file));
    return true;
}

static bool is_overridden(const Settings *settings, const Rule *rule, const Option *option) {
    for (size_t i = 0; i < settings->overrides.count; i++) {
        const Assignment *item = &settings->overrides.items[i];
        if (item->option == option && (is_tool_rule(rule->id) || strcmp(item->rule, rule->id) == 0))
            return true;
    }
    return false;
}

static void compare_options(Finder *finder, const Review *head, const Rule *before, const Rule *after) {
    const Rule *rules[] = {before, after};
    for (size_t slot = 0; slot < OPTION_SLOTS; slot++) {
        const Option *option = rule_option_at(before, slot);
        if (!option || compare_option(finder, rules, option, NULL))
            continue;
        bool may_differ = is_overridden(finder->before, before, option) ||
                          is_overridden(finder->after, after, option) ||
                          is_overridden(finder->before, before, &option_enabled);
        for (size_t file = 0; may_differ && file < head->files.count; file++)
            may_differ = !compare_option(finder, rules, option, &head->files.items[file]);
    }
}

static void compare_rule(Finder *finder, const Review *head, const Rule *before) {
    const Rule *after = registry_find(finder->after->registry, before->id);
    bool was_on = settings_option(finder->before, before, &option_enabled) != 0;
    if (after)
        compare_options(finder, head, before, after);
    if (was_on && !after)
        add_at(finder, (JsonPlace){0},
               arena_printf(finder->arena, "the change removes the query %s", before->id));
    else if (was_on && after->definition != before->definition)
        add_at(finder, after->origin,
               arena_printf(finder->arena, "the change rewrites the query %s", before->id));
}

static void compare_rules(Finder *finder, const Review *head) {
    const Registry *before = finder->before->registry, *own = head->settings->registry;
    for (size_t i = 0; i < before->rules.count; i++)
        compare_rule(finder, head, before->rules.items[i]);
    /* A tool's rules are the same on both sides, and only the run itself has them. */
    for (size_t i = 0; i < own->rules.count; i++)
        if (is_tool_rule(own->rules.items[i]->id) && !registry_find(before, own->rules.items[i]->id))
            compare_options(finder, head, own->rules.items[i], own->rules.items[i]);
}

/* Whether `b` selects at least the files that `a` does, of those at hand. */
static bool selects_as_much(const Review *head, const Selector *a, const Selector *b) {
    for (size_t i = 0; b && i < head->files.count; i++) {
        const ReviewFile *file = &head->files.items[i];
        if (selector_matches(a, file->project_path, file->language) &&
            !selector_matches(b, file->project_path, file->language))
            return false;
    }
    return true;
}

static bool is_as_strict(const Gate *before, const Gate *after) {
    bool keeps_max = !before->has_max || (after->has_max && after->max <= before->max);
    bool keeps_min = !before->has_min || (after->has_min && after->min >= before->min);
    return keeps_max && keeps_min && after->grace_lines <= before->grace_lines;
}

static void compare_gate(Finder *finder, const Review *head, const Gate *before) {
    const Gate *nearest = NULL;
    for (size_t i = 0; i < finder->after->gates.count; i++) {
        const Gate *gate = &finder->after->gates.items[i];
        if (strcmp(gate->metric_name, before->metric_name) != 0 || gate->is_on_change != before->is_on_change)
            continue;
        if (is_as_strict(before, gate) && selects_as_much(head, before->selector, gate->selector))
            return;
        nearest = gate;
    }
    add_at(finder, nearest ? nearest->origin : (JsonPlace){0},
           arena_printf(finder->arena, "the change %s the gate on %s", nearest ? "loosens" : "removes",
                        before->metric_name));
}

static void add_left_out(Finder *finder, const char *path, const char *how) {
    array_push(finder->arena, finder->list,
               (Loosening){path, arena_printf(finder->arena, "the change %s", how), 1, 1});
}

static bool is_newly_excluded(const Finder *finder, const char *path, const char *language) {
    bool was_included = path_rules_select(&finder->before->include, path, language);
    bool is_included = path_rules_select(&finder->after->include, path, language);
    return (settings_exclude(finder->after, path, language) &&
            !settings_exclude(finder->before, path, language)) ||
           (was_included && !is_included);
}

/* `layers` are the file's before and after. */
static void compare_packages(Finder *finder, const ReviewFile *file, const Stratum layers[2]) {
    for (size_t i = 0; i < file->facts->imports.count; i++) {
        const char *target = facts_text(file->facts, file->facts->imports.items[i].target);
        if (!layer_forbids(layers[0].layer, target) || layer_forbids(layers[1].layer, target))
            continue;
        add_at(finder, layers[1].layer ? layers[1].layer->source->place : (JsonPlace){0},
               arena_printf(finder->arena, "the change loosens the layers, so that %s may import %s",
                            file->path, target));
        return;
    }
}

/* Layers are judged by what they let through: an import that the earlier ones would have stopped. */
static void compare_layers(Finder *finder, const Review *head) {
    Stratum *layers = arena_new(finder->arena, Stratum, 2 * head->files.count);
    for (size_t i = 0; i < 2 * head->files.count; i++)
        layers[i] =
            settings_layer_of(i % 2 ? finder->after : finder->before, head->files.items[i / 2].project_path,
                              head->files.items[i / 2].language);
    for (size_t i = 0; i < head->files.count; i++)
        compare_packages(finder, &head->files.items[i], layers + 2 * i);
    for (size_t i = 0; i < head->graph.edges.count; i++) {
        const ImportEdge *edge = &head->graph.edges.items[i];
        const Stratum *from = layers + 2 * (size_t)edge->from, *to = layers + 2 * (size_t)edge->to;
        if (layer_may_use(from[0], to[0]) || !layer_may_use(from[1], to[1]))
            continue;
        add_at(finder, from[1].layer ? from[1].layer->source->place : (JsonPlace){0},
               arena_printf(finder->arena, "the change loosens the layers, so that %s may import %s",
                            head->files.items[edge->from].path, head->files.items[edge->to].path));
        return;
    }
}

static void compare_settings(Finder *finder, const Review *head) {
    compare_rules(finder, head);
    compare_layers(finder, head);
    for (size_t i = 0; i < finder->before->gates.count; i++)
        compare_gate(finder, head, &finder->before->gates.items[i]);
    for (size_t i = 0; i < head->files.count; i++) {
        const ReviewFile *file = &head->files.items[i];
        const char *path = file->project_path;
        if (settings_exclude(finder->after, path, file->language) &&
            !settings_exclude(finder->before, path, file->language))
            add_left_out(finder, path, "excludes this file from review");
        else if (path_rules_select(&finder->after->tests, path, file->language) &&
                 !path_rules_select(&finder->before->tests, path, file->language))
            add_left_out(finder, path, "counts this file as a test, which exempts it from some rules");
    }
    for (size_t i = 0; i < head->skipped.count; i++)
        if (is_newly_excluded(finder, head->skipped.items[i].project_path, NULL))
            add_left_out(finder, head->skipped.items[i].path, "excludes this file from review");
}

/* A file that was reviewed and is now skipped: it got a marker, or was moved to where none is reviewed. */
static void compare_skipped(Finder *finder, const Review *base, const Review *head) {
    Map present = {.arena = finder->arena}, gone = {.arena = finder->arena};
    for (size_t i = 0; i < head->files.count; i++)
        *map_at(&present, hash_str(str_of(head->files.items[i].project_path))) = 1;
    for (size_t i = 0; i < base->files.count; i++) {
        const char *path = base->files.items[i].project_path;
        if (!map_get(&present, hash_str(str_of(path))))
            *map_at(&gone, hash_str(str_of(path_name(path)))) = 1;
    }
    for (size_t i = 0; gone.count && i < head->skipped.count; i++) {
        const SkippedFile *file = &head->skipped.items[i];
        if (map_get(&gone, hash_str(str_of(path_name(file->project_path)))) &&
            !review_skips(base, file->project_path))
            add_left_out(finder, file->path,
                         arena_printf(finder->arena, "takes this file out of review (%s)", file->reason));
    }
}

static void compare_baselines(Finder *finder, const Policy *before, const Policy *after) {
    const uint32_t *partners = baseline_match(&before->baseline, &after->baseline, finder->arena);
    const BaselineEntry *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < after->baseline.count; i++) {
        const BaselineEntry *entry = &after->baseline.items[i];
        if (partners[i] != NO_INDEX && !(entry->value > before->baseline.items[partners[i]].value))
            continue;
        if (count++ == 0)
            first = entry;
    }
    if (first)
        array_push(
            finder->arena, finder->list,
            (Loosening){
                after->baseline_path,
                arena_printf(finder->arena,
                             "the change grows the baseline: %zu %s added or raised, such as %s in %s", count,
                             count == 1 ? "entry is" : "entries are", first->rule, first->identity.path),
                first->line, 1});
}

LooseningList loosenings_find(const Review *base, const Policy *before, const Review *head,
                              const Policy *after, Arena *arena) {
    Finder finder = {.before = before->settings, .after = after->settings, .arena = arena};
    if (finder.before && finder.after && finder.before != finder.after)
        compare_settings(&finder, head);
    compare_skipped(&finder, base, head);
    compare_baselines(&finder, before, after);
    return finder.list;
}

void loosenings_report(Review *head, LooseningList list, const Settings *before, Arena *arena) {
    uint32_t index = registry_index(head->settings->registry, &rule_new_suppression);
    const double *own = head->settings->rules.values[index];
    const double *earlier = before ? before->rules.values[index] : own;
    if (own[SLOT_ENABLED] == 0 && earlier[SLOT_ENABLED] == 0)
        return;
    for (size_t i = 0; i < list.count; i++) {
        const Loosening *item = &list.items[i];
        if (i == 0 || strcmp(item->path, list.items[i - 1].path) != 0)
            array_push(arena, head->files,
                       (ReviewFile){.path = item->path,
                                    .project_path = item->path,
                                    .facts = &no_facts,
                                    .rules = &head->settings->rules,
                                    .is_reported = true});
        Finding finding =
            finding_start(head, &rule_new_suppression, (uint32_t)head->files.count - 1, NO_INDEX);
        finding.severity = (Severity)fmax(own[SLOT_SEVERITY], earlier[SLOT_SEVERITY]);
        finding.line = finding.end_line = item->line;
        finding.column = item->column;
        finding.message = item->message;
        finding.identity.signature = (uint32_t)hash_str(str_of(item->message));
        array_push(arena, head->findings, finding);
    }
}

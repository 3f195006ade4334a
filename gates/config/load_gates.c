#include "gates/config/loader.h"
#include "model/score.h"

static const char *const gate_keys[] = {"metric", "scope", "max", "min", "paths", "languages", "grace_lines"};
static const char *const scopes[] = {"project", "change"};

static bool load_bounds(Gate *gate, const Loader *loader, const Json *object) {
    const Json *max = json_member(object, "max"), *min = json_member(object, "min");
    gate->has_max = max != NULL;
    gate->has_min = min != NULL;
    if (!max && !min)
        return json_fail(loader->err, object->place, "this gate has no limit. Give it \"max\" or \"min\".");
    if ((max && !load_number(&gate->max, loader, max, 0, false)) ||
        (min && !load_number(&gate->min, loader, min, 0, false)))
        return false;
    return !max || !min || gate->min <= gate->max ||
           json_fail(loader->err, min->place, "\"min\" is above \"max\", so this gate can never pass");
}

/* A gate on the grade is one on the score, from where that grade starts. */
static bool load_grade(Gate *gate, const Loader *loader, const Json *object) {
    const Json *min = json_member(object, "min");
    size_t grade = 0;
    if (!min || json_member(object, "max"))
        return json_fail(loader->err, object->place, "a gate on the grade takes only \"min\", such as \"B\"");
    if (!load_choice(&grade, loader, min, "grade", NAMES(grade_names)))
        return false;
    gate->has_min = true;
    gate->min = grade_floors[grade];
    return true;
}

static bool load_limits(Gate *gate, const Loader *loader, const Json *object, const Json *metric) {
    size_t index = METRIC_SCORE;
    bool is_on_grade = metric->type == JSON_STRING && strcmp(metric->string, "grade") == 0;
    bool is_of_plugin = metric->type == JSON_STRING && strchr(metric->string, '/');
    if (!is_on_grade && !is_of_plugin && !load_choice(&index, loader, metric, "metric", NAMES(metric_names)))
        return false;
    gate->metric = is_of_plugin ? METRIC_ABSENT : (Metric)index;
    gate->metric_name = is_of_plugin ? metric->string : metric_names[index];
    return (is_on_grade ? load_grade : load_bounds)(gate, loader, object);
}

static bool load_grace(Gate *gate, const Loader *loader, const Json *grace) {
    if (gate->metric == METRIC_ABSENT || !str_ends(str_of(gate->metric_name), "_percent"))
        return json_fail(loader->err, grace->key_place,
                         "\"grace_lines\" is for a percentage, and %s is not one. Remove it.",
                         gate->metric_name);
    return load_number(&gate->grace_lines, loader, grace, 0, true);
}

static bool load_gate(Gate *gate, const Loader *loader, const Json *object, const Selector *outer) {
    if (!json_expect(object, JSON_OBJECT, "a gate", loader->err) ||
        !json_expect_keys(object, gate_keys, COUNT(gate_keys), loader->err))
        return false;
    const Json *metric = json_member(object, "metric"), *scope = json_member(object, "scope"),
               *grace = json_member(object, "grace_lines");
    size_t scope_index = 0;
    if (!metric)
        return json_fail(loader->err, object->place,
                         "this gate has no \"metric\". Name one, such as \"errors\".");
    if (scope && !load_choice(&scope_index, loader, scope, "scope", NAMES(scopes)))
        return false;
    *gate = (Gate){.is_on_change = scope_index == 1, .origin = object->place};
    return load_limits(gate, loader, object, metric) && (!grace || load_grace(gate, loader, grace)) &&
           load_selector(&gate->selector, loader, object, outer);
}

bool load_gates(Loader *loader, const Json *gates, const Selector *selector) {
    if (!json_expect(gates, JSON_ARRAY, "\"gates\"", loader->err))
        return false;
    /* A team's own file adds gates for its files, and cannot lift the project's. */
    if (!selector)
        loader->settings->gates.count = 0;
    for (const Json *object = gates->first; object; object = object->next) {
        Gate gate;
        if (!load_gate(&gate, loader, object, selector))
            return false;
        array_push(loader->arena, loader->settings->gates, gate);
    }
    return true;
}

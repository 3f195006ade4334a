#include "report/report.h"
#include "report/terminal.h"
#include "report/wording.h"

static void print_value(Terminal *terminal, const char *name, const char *value, JsonPlace origin) {
    terminal_print(terminal, STYLE_PLAIN, "  %-36s %-8s ", name, value);
    terminal_line(terminal, STYLE_DIM, "%s", origin_text(&terminal->arena, origin));
}

static void print_rule(Terminal *terminal, const Settings *settings, const Rule *rule) {
    terminal_line(terminal, STYLE_BOLD, "%s", rule->id);
    if (settings_option(settings, rule, &option_enabled) == 0) {
        print_value(terminal, option_severity.name, "off", settings_origin(settings, rule, &option_enabled));
        return;
    }
    const Option *option = NULL;
    for (size_t slot = 0; slot < SLOT_ENABLED && (option = rule_option_at(rule, slot)); slot++)
        print_value(terminal, option->name,
                    option_value_text(&terminal->arena, option, settings_option(settings, rule, option)),
                    settings_origin(settings, rule, option));
}

static void print_overrides(Terminal *terminal, const AssignmentList *overrides) {
    Arena *arena = &terminal->arena;
    const Selector *current = NULL;
    for (size_t i = 0; i < overrides->count; i++) {
        const Assignment *item = &overrides->items[i];
        if (!item->selector || (item->option == &option_enabled && item->value != 0))
            continue;
        if (item->selector != current) {
            current = item->selector;
            terminal_end_line(terminal);
            terminal_line(terminal, STYLE_BOLD, "Override for %s", selector_text(arena, current));
        }
        if (item->option == &option_enabled)
            print_value(terminal, item->rule, "off", item->origin);
        else
            print_value(terminal, arena_printf(arena, "%s.%s", item->rule, item->option->name),
                        option_value_text(arena, item->option, item->value), item->origin);
    }
}

static void print_paths(Terminal *terminal, const char *title, const PathRuleList *rules) {
    for (size_t i = 0; i < rules->count; i++) {
        const PathRule *rule = &rules->items[i];
        Selector shown = {.paths = rule->paths, .outer = rule->selector};
        terminal_print(terminal, STYLE_BOLD, "%s:", title);
        terminal_line(terminal, STYLE_PLAIN, " %s", selector_text(&terminal->arena, &shown));
    }
}

static void print_layer(Terminal *terminal, const Layer *layer) {
    terminal_print(terminal, STYLE_BOLD, "layer %s:", layer->name);
    terminal_print(terminal, STYLE_PLAIN, " %s may use%s", selector_text(&terminal->arena, layer->selector),
                   layer->may_use.count ? "" : " no other");
    for (size_t i = 0; i < layer->may_use.count; i++)
        terminal_print(terminal, STYLE_PLAIN, "%s %s", i ? "," : "", layer->may_use.items[i]);
    for (size_t i = 0; i < layer->forbids.count; i++)
        terminal_print(terminal, STYLE_PLAIN, "%s %s", i ? "," : "; forbids", layer->forbids.items[i]);
    terminal_print(terminal, STYLE_PLAIN, "%s", layer->is_independent ? "; its parts are independent" : "");
    terminal_end_line(terminal);
}

void report_rules_text(FILE *stream, const Settings *settings, const ReportOptions *options) {
    Terminal terminal = {.stream = stream, .colour = options->colour};
    Arena *arena = &terminal.arena;
    for (size_t i = 0; i < settings->registry->rules.count; i++)
        print_rule(&terminal, settings, settings->registry->rules.items[i]);
    if (!settings->focus_language)
        print_overrides(&terminal, &settings->overrides);
    terminal_end_line(&terminal);
    terminal_line(&terminal, STYLE_BOLD, "Gates");
    for (size_t i = 0; i < settings->gates.count; i++) {
        const Gate *gate = &settings->gates.items[i];
        const char *grace = gate->grace_lines > 0
                                ? arena_printf(arena, ", or %s", count_text(arena, gate->grace_lines, "line"))
                                : "";
        print_value(
            &terminal,
            arena_printf(arena, "%s: %s%s", gate_subject(arena, gate), gate_bounds(arena, gate), grace), "",
            gate->origin);
    }
    terminal_end_line(&terminal);
    for (size_t i = 0; i < settings->layers.count; i++)
        print_layer(&terminal, &settings->layers.items[i]);
    for (const Alias *alias = settings->aliases.items; alias != array_end(settings->aliases); alias++)
        terminal_line(&terminal, STYLE_PLAIN, "alias %s: %s", alias->from, alias->to);
    print_paths(&terminal, "exclude", &settings->exclude);
    print_paths(&terminal, "include", &settings->include);
    print_paths(&terminal, "tests", &settings->tests);
    arena_free(arena);
}

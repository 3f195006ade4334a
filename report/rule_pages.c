#include "report/rule_pages.h"

#include "base/buffer.h"
#include "model/registry.h"

static void add_example(Buffer *page, const char *title, StringList examples, const char *languages) {
    if (examples.count == 0)
        return;
    buffer_printf(page, "\n\n%s%s%s:\n", title, languages ? " in " : "",
                  str_replace(page->arena, str_of(languages ? languages : ""), " ", ", ").data);
    for (Str rest = str_of(examples.items[0]), line; str_split(&rest, '\n', &line);)
        buffer_printf(page, "\n    %s", str_replace(page->arena, line, "\t", "    ").data);
}

static void add_files(Buffer *page, const char *title, const Rule *rule, const char *files) {
    bool has_one_file = !strstr(files, "\n--- ") && !rule->before;
    buffer_printf(page, "\n\n%s", title);
    if (files == rule->bad && rule->example_options)
        buffer_printf(page, ", with `%s`", rule->example_options);
    buffer_add(page, str_of(":\n"));
    for (Str rest = str_of(files), line; str_split(&rest, '\n', &line);)
        if (!has_one_file || !str_starts(line, "--- "))
            buffer_printf(page, "\n    %.*s", STR_ARG(line));
}

static void add_options(Buffer *page, const Rule *rule) {
    buffer_printf(page, "\n\nCategory: %s. Options: `severity` (%s)", category_names[rule->category],
                  rule->is_off ? "off" : severity_names[rule->severity]);
    for (const OptionDefault *own = rule->options; own < rule->options + OWN_OPTION_LIMIT && own->option;
         own++)
        buffer_printf(page, ", `%s` (%s)", own->option->name,
                      option_value_text(page->arena, own->option, own->value));
    if (rule->languages)
        buffer_printf(page, ". Languages: %s",
                      str_replace(page->arena, str_of(rule->languages), " ", ", ").data);
    buffer_printf(page, ".%s%s", rule->notes ? " " : "", rule->notes ? rule->notes : "");
}

const char *rule_page(const Settings *settings, const Rule *rule, Arena *arena) {
    Buffer page = {.arena = arena};
    buffer_printf(&page, "%s%s%s", rule->what, rule->why ? "\n\n" : "", rule->why ? rule->why : "");
    if (rule_is_builtin(rule)) {
        if (rule->before)
            add_files(&page, "Before", rule, rule->before);
        add_files(&page, "Bad", rule, rule->bad);
        add_files(&page, "Good", rule, rule->good);
        add_options(&page, rule);
    }
    for (size_t i = 0; !rule_is_builtin(rule) && i < settings->queries.count; i++) {
        const QueryRule *query = &settings->queries.items[i];
        if (query->is_secret || strcmp(query->id, rule->id) != 0)
            continue;
        add_example(&page, "Bad", query->bad, query->languages);
        add_example(&page, "Good", query->good, query->languages);
    }
    return buffer_str(&page).data;
}

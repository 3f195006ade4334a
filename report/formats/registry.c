#include "report/report.h"

static const ReportFormat *const formats[] = {&report_text,     &report_json,   &report_sarif,
                                              &report_markdown, &report_csv,    &report_junit,
                                              &report_github,   &report_gitlab, &report_html};

StringList report_format_names(Arena *arena) {
    StringList names = {0};
    for (size_t i = 0; i < COUNT(formats); i++)
        array_push(arena, names, formats[i]->name);
    return names;
}

const ReportFormat *report_format(const char *name) {
    for (size_t i = 0; i < COUNT(formats); i++)
        if (strcmp(formats[i]->name, name) == 0)
            return formats[i];
    return NULL;
}

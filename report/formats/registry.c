#include "report/report.h"

StringList report_format_names(Arena *arena) {
    StringList names = {0};
    for (size_t i = 0; i < report_format_count; i++)
        array_push(arena, names, report_formats[i]->name);
    return names;
}

const ReportFormat *report_format(const char *name) {
    for (size_t i = 0; i < report_format_count; i++)
        if (strcmp(report_formats[i]->name, name) == 0)
            return report_formats[i];
    return NULL;
}

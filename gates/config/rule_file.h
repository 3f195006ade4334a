/* Loads rule files. docs/rule-files.md describes them. */
#pragma once

#include "model/settings.h"

enum { RULE_FILE_LIMIT = 1024 * 1024, EXTENDS_LIMIT = 256 };

/* Where rule files come from: the disk, or a Git snapshot. */
typedef struct {
    /* Gives decoded text that lasts as long as the settings. The error holds only the cause. */
    bool (*read)(Str *out, void *context, const char *path, Error *err);
    void *context;
} RuleFileReader;

typedef struct {
    const char *file;       /* a path for `reader`, a shipped name such as assay:strict, or NULL */
    StringList assignments; /* RULE.OPTION=VALUE, from the command line */
    StringList languages;   /* the ids that an override may name */
    RuleFileReader reader;
    StringList
        nested; /* the rule files in subfolders, from the top of the project, each after those above it */
    const char *top; /* the way there, for `reader` */
} SettingsRequest;

/* The settings belong to `arena`. The error gives the file, line and column of the first mistake. */
bool settings_load(Settings *out, const SettingsRequest *request, Arena *arena, Error *err);

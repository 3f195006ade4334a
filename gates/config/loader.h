/* What the parts of the rule file loader share. Each function fails with the place of the mistake. */
#pragma once

#include "gates/config/rule_file.h"

typedef struct {
    Settings *settings;
    const SettingsRequest *request;
    StringList open_files; /* the chain of `extends` being followed */
    StringList applied;    /* outside overrides, each file applies once */
    size_t files_read;
    const char
        *folder; /* of the nested rule file that is being loaded, where its patterns start; else NULL */
    const Selector *folder_selector;
    bool inherits_default; /* some file extends it, or names nothing to extend */
    Arena *arena;
    Error *err;
} Loader;

/* Finds a string among `names`. `what` says in messages what it is meant to be. */
bool load_choice(size_t *out, const Loader *loader, const Json *value, const char *what, StringList names);
bool load_number(double *out, const Loader *loader, const Json *value, double least, bool is_whole);
/* The first of a list of strings. A single string counts as a list of one. */
bool load_strings(const Json **out, const Loader *loader, const Json *value);
bool load_patterns(PathSet *set, const Loader *loader, const Json *value);
/* Selects all below `loader->folder`. */
const Selector *load_folder_selector(const Loader *loader);
/* Reads `paths` and `languages` from an override or a gate. Without either, `*out` is `outer`. */
bool load_selector(const Selector **out, const Loader *loader, const Json *object, const Selector *outer);

void load_assign(const Loader *loader, Assignment assignment);
bool load_queries(Loader *loader, const Json *list, const Selector *selector);
/* Turns on the shipped rules that are on by default, or else the others, with their own options. */
void load_defaults(const Loader *loader, const char *preset, bool are_optional, const Selector *selector);
void load_shipped_queries(const Loader *loader);
bool load_rules(Loader *loader, const Json *rules, const Selector *selector);
bool load_assignment(Loader *loader, const char *text);
bool load_gates(Loader *loader, const Json *gates, const Selector *selector);

bool load_layers(Loader *loader, const Json *layers, const Selector *selector);
bool load_aliases(Loader *loader, const Json *aliases, const Selector *selector);
/* Reads each `may_use`, once all layers are known. */
bool link_layers(const Loader *loader);

#define NAMES(array) ((StringList){(const char **)(array), COUNT(array), 0})

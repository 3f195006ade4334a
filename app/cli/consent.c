#include "app/cli/consent.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/json.h"

enum { EVENT_LIMIT = 16 << 20 };

static bool has_text(const Json *object, const char *key, const char *text) {
    const Json *value = json_member(object, key);
    return value && value->type == JSON_STRING && strcmp(value->string, text) == 0;
}

static LabelState state_on_github(const char *path, Arena *arena) {
    FileContents contents;
    const Json *event = NULL;
    Error unreadable;
    const Json *request = file_read(&contents, path, EVENT_LIMIT, arena) == 0 &&
                                  json_parse(&event, contents.bytes, path, arena, &unreadable)
                              ? json_member(event, "pull_request")
                              : NULL;
    if (!request)
        return LABELS_UNKNOWN;
    /* Only setting the label counts, so that it does not cover what is pushed later. */
    const Json *label = has_text(event, "action", "labeled") ? json_member(event, "label") : NULL;
    return label && has_text(label, "name", CONSENT_LABEL) ? LABEL_SET : LABEL_ABSENT;
}

LabelState consent_label_state(Arena *arena) {
    const char *event = getenv("GITHUB_EVENT_PATH"), *labels = getenv("CI_MERGE_REQUEST_LABELS");
    if (event)
        return state_on_github(event, arena);
    for (Str rest = str_of(labels ? labels : ""), label; str_split(&rest, ',', &label);)
        if (str_is(label, CONSENT_LABEL))
            return LABEL_SET;
    return getenv("CI_MERGE_REQUEST_IID") ? LABEL_ABSENT : LABELS_UNKNOWN;
}

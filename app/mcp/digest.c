/* A command's JSON, cut down to what a model should read. */
#include "app/mcp/tools.h"
#include "model/secrets.h"

enum { MOST_ITEMS = 10, MOST_OTHER_ITEMS = 100 };

#define UNWANTED "schema tool frames fingerprint"

/* Looks for secrets, by the shipped rules. End with workspace_close. */
typedef struct {
    Workspace workspace;
    bool is_needed, is_open;
} Scanner;

typedef struct {
    JsonWriter *json;
    Scanner *scanner;
    size_t most_items;
    size_t omitted;
} Digest;

static void scanner_open(Scanner *out, const Tool *tool) {
    static const ReviewRequest request = {.config = "assay:default",
                                          .no_cache = true,
                                          .no_baseline = true,
                                          .no_exclude = true,
                                          .may_be_empty = true,
                                          .jobs = 1};
    *out = (Scanner){.is_needed = tool->shows_output_of_code};
    out->is_open = out->is_needed && workspace_open(&out->workspace, &request, &(Error){0});
}

/* Text that cannot be searched counts as a secret. */
static bool holds_secret(Scanner *scanner, Str text) {
    if (!scanner->is_open)
        return scanner->is_needed;
    Workspace *workspace = &scanner->workspace;
    ReviewRequest request = *workspace->request;
    request.buffer_path = "output.txt";
    request.buffer = text;
    const Review *review = NULL;
    if (!workspace_review_as(&review, workspace, &request, &(Error){0}))
        return true;
    bool has_one = review->files.count && secrets_touch(review->files.items->found, (Span){1, UINT32_MAX});
    review_free(review);
    return has_one;
}

/* NOLINTBEGIN(misc-no-recursion): JSON_DEPTH_LIMIT bounds it. */
static void write_value(Digest *digest, const char *key, const Json *value);

static void write_list(Digest *digest, const char *key, const Json *list) {
    size_t count = 0;
    json_open_list(digest->json, key);
    for (const Json *item = list->first; item; item = item->next)
        if (count++ < digest->most_items)
            write_value(digest, NULL, item);
        else
            digest->omitted++;
    json_close_list(digest->json);
}

static void write_members(Digest *digest, const Json *object, const char *wanted) {
    for (const Json *member = object->first; member; member = member->next)
        if (member->type != JSON_NULL &&
            (wanted ? str_in(str_of(member->key), wanted) : !str_in(str_of(member->key), UNWANTED)))
            write_value(digest, member->key, member);
}

static void write_value(Digest *digest, const char *key, const Json *value) {
    if (value->type == JSON_ARRAY) {
        write_list(digest, key, value);
    } else if (value->type == JSON_OBJECT) {
        json_open_object(digest->json, key);
        write_members(digest, value, NULL);
        json_close_object(digest->json);
    } else if (value->type == JSON_STRING && holds_secret(digest->scanner, str_of(value->string))) {
        json_write_string(digest->json, key, WITHHELD_TEXT);
    } else {
        json_write_document(digest->json, key, value->text);
    }
}
/* NOLINTEND(misc-no-recursion) */

void tool_write_digest(JsonWriter *json, const Tool *tool, const Json *report) {
    Scanner scanner;
    Digest digest = {json, &scanner, tool->shows_output_of_code ? MOST_ITEMS : MOST_OTHER_ITEMS};
    scanner_open(&scanner, tool);
    write_members(&digest, report, tool->members);
    if (digest.omitted)
        json_write_number(json, "omitted", (double)digest.omitted);
    workspace_close(&scanner.workspace);
}

Str tool_trouble(const Tool *tool, Str errors) {
    Scanner scanner;
    scanner_open(&scanner, tool);
    Str said = holds_secret(&scanner, errors) ? str_of(WITHHELD_TEXT) : errors;
    workspace_close(&scanner.workspace);
    return said.size ? said : str_of("the command ended without a report.");
}

#include "engine/dashboard/fix_wording.h"

#include "base/buffer.h"
#include "base/path.h"
#include "gates/findings.h"

static const Finding *finding_of(const Review *review, const Fix *fix, size_t index) {
    return &review->findings.items[fix->findings.items[index]];
}

const char *fix_action(const Review *review, const Fix *fix, Arena *arena) {
    const Finding *lead = finding_of(review, fix, 0);
    const char *name = lead->rule->is_about_classes ? lead->identity.function : lead->function_name;
    if (!name || lead->rule == &rule_unused_import)
        name = path_name(lead->path);
    if (lead->rule->action)
        return arena_printf(arena, "%s %s", lead->rule->action, name);
    return arena_printf(arena, "Fix %s in %s", lead->rule->id, name);
}

static void add_measures(Buffer *text, const Review *review, const Fix *fix) {
    for (size_t i = 0; i < fix->findings.count; i++) {
        const Finding *finding = finding_of(review, fix, i);
        const char *joint = i + 1 < fix->findings.count ? ", " : " and ";
        Str phrase = str_replace(text->arena, str_of(finding->rule->measure_phrase), "{}",
                                 arena_printf(text->arena, "%.0f", finding->value));
        buffer_printf(text, "%s%s (limit %.0f)", i ? joint : "It has ", phrase.data, finding->limit);
    }
}

static void add_message(Buffer *text, const Finding *lead, size_t others) {
    Str message = str_of(lead->message);
    message.size -= str_ends(message, ".");
    if (lead->rule == &rule_similar_code)
        buffer_add(text, str_of("It "));
    buffer_add(text, message);
    /* Elsewhere the first word may be a name. */
    if (str_in(str_slice(message, 0, str_find(message, " ")), "this import layer class file"))
        text->data[0] = (char)(text->data[0] - 'a' + 'A');
    if (lead->related.path)
        buffer_printf(text, " (%s:%u: %s)", path_name(lead->related.path), lead->related.line,
                      lead->related.message);
    if (others)
        buffer_printf(text, ", and so %s %zu more", others == 1 ? "is" : "are", others);
}

const char *fix_reason(const Review *review, const Fix *fix, uint32_t busiest, const Churn *churn,
                       Arena *arena) {
    const Finding *lead = finding_of(review, fix, 0);
    Buffer text = {.arena = arena};
    if (lead->rule->measure)
        add_measures(&text, review, fix);
    else
        add_message(&text, lead, fix->findings.count - 1);
    if (churn->commits)
        buffer_printf(&text, ". %s was edited in %u recent commit%s",
                      busiest == lead->file ? "Its file" : review->files.items[busiest].path, churn->commits,
                      churn->commits == 1 ? "" : "s");
    buffer_add_byte(&text, '.');
    return buffer_str(&text).data;
}

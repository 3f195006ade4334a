#include "engine/dashboard/fix_wording.h"

#include "base/buffer.h"
#include "base/path.h"
#include "gates/findings.h"

static const struct {
    const char *verb;           /* followed by the function, class or file */
    const char *before, *after; /* around the value, for a rule about functions */
} phrases[] = {
    [RULE_CYCLOMATIC] = {"Simplify", "cyclomatic complexity ", ""},
    [RULE_COGNITIVE] = {"Simplify", "cognitive complexity ", ""},
    [RULE_NESTING] = {"Flatten", "", " levels of nesting"},
    [RULE_PARAMETERS] = {"Group the parameters of", "", " parameters"},
    [RULE_FUNCTION_LENGTH] = {"Split", "", " code lines"},
    [RULE_FILE_LENGTH] = {"Split"},
    [RULE_DUPLICATE] = {"Share the code copied in"},
    [RULE_SIMILAR] = {"Merge the functions like"},
    [RULE_UNREACHABLE] = {"Delete the unreachable code in"},
    [RULE_UNUSED_IMPORT] = {"Delete unused imports in"},
    [RULE_UNUSED_FUNCTION] = {"Delete"},
    [RULE_CYCLE] = {"Cut the import cycle at"},
    [RULE_LAYER] = {"Remove the forbidden import in"},
    [RULE_COUPLING] = {"Reduce the dependencies of"},
    [RULE_COHESION] = {"Split"},
    [RULE_UNUSED_SUPPRESSION] = {"Delete the unused suppression in"},
};

static const Finding *finding_of(const Review *review, const Fix *fix, size_t index) {
    return &review->findings.items[fix->findings.items[index]];
}

const char *fix_action(const Review *review, const Fix *fix, Arena *arena) {
    const Finding *lead = finding_of(review, fix, 0);
    bool is_of_class = lead->rule == RULE_COUPLING || lead->rule == RULE_COHESION;
    const char *name = is_of_class ? lead->identity.function : lead->function_name;
    if (!name || lead->rule == RULE_UNUSED_IMPORT)
        name = path_name(lead->path);
    if ((size_t)lead->rule < COUNT(phrases) && phrases[lead->rule].verb)
        return arena_printf(arena, "%s %s", phrases[lead->rule].verb, name);
    return arena_printf(arena, "Fix %s in %s", lead->rule_name, name);
}

static void add_measures(Buffer *text, const Review *review, const Fix *fix) {
    for (size_t i = 0; i < fix->findings.count; i++) {
        const Finding *finding = finding_of(review, fix, i);
        const char *joint = i + 1 < fix->findings.count ? ", " : " and ";
        buffer_printf(text, "%s%s%.0f%s (limit %.0f)", i ? joint : "It has ", phrases[finding->rule].before,
                      finding->value, phrases[finding->rule].after, finding->limit);
    }
}

static void add_message(Buffer *text, const Finding *lead, size_t others) {
    Str message = str_of(lead->message);
    message.size -= str_ends(message, ".");
    if (lead->rule == RULE_SIMILAR)
        buffer_add(text, str_of("It "));
    buffer_add(text, message);
    /* Elsewhere the first word may be a name. */
    if (str_in(str_slice(message, 0, str_find(message, " ")), "this import layer class file"))
        text->data[0] = (char)(text->data[0] - 'a' + 'A');
    if (others)
        buffer_printf(text, ", and so %s %zu more", others == 1 ? "is" : "are", others);
}

const char *fix_reason(const Review *review, const Fix *fix, uint32_t busiest, const Churn *churn,
                       Arena *arena) {
    const Finding *lead = finding_of(review, fix, 0);
    Buffer text = {.arena = arena};
    if (rule_measures_functions(lead->rule))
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

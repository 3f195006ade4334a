#include "analyzers/languages/c_family/linkage.h"

#include "analyzers/syntax/links.h"

/* An attribute can have a function called, or say that it is meant to be unused. */
static bool may_be_attribute(const CStream *stream, uint32_t at) {
    static const char *const parts[] = {"used",      "USED",     "ATTR", "onstructor",
                                        "estructor", "STRUCTOR", "keep", "KEEP"};
    bool is_one = c_kind(stream, at) == C_ATTRIBUTE;
    for (size_t i = 0; !is_one && i < COUNT(parts); i++)
        is_one = str_contains(c_text(stream, at, at), parts[i]);
    return is_one;
}

/* Templates in other headers find these by the types of their arguments. */
static bool is_found_by_argument(Str name) {
    return str_starts(name, "Absl") ||
           str_in(
               name,
               "PrintTo begin end swap get hash_value to_json from_json serialize format_as tag_invoke qHash make_error_code intrusive_ptr_add_ref intrusive_ptr_release");
}

static bool is_called_by_name(const CStream *stream, CDeclarator declarator) {
    Str name = c_text(stream, declarator.name, declarator.name_last);
    return !declarator.is_macro_call && declarator.qualifier == declarator.name_last &&
           c_kind(stream, declarator.name) == C_NAME && !str_is_shouted(name) &&
           !(stream->source->is_cpp && is_found_by_argument(name));
}

Reach c_reach(const CStream *stream, const CHead *head, uint32_t open, bool is_in_unnamed_namespace) {
    CDeclarator declarator = head->declarator;
    bool is_private = is_in_unnamed_namespace;
    for (uint32_t at = head->start; at < open;
         at = at == declarator.parameters ? c_skip(stream, at) : at + 1) {
        if (at != declarator.name && may_be_attribute(stream, at))
            return REACH_UNKNOWN;
        is_private |= str_is(c_text(stream, at, at), "static");
    }

    bool is_disabled = stream->source->branches.items[c_token(stream, open)->branch].is_disabled;
    return is_private && is_called_by_name(stream, declarator) && !is_disabled ? REACH_INCLUDES
                                                                               : REACH_UNKNOWN;
}

/* What follows `#include`, or nothing for another directive. */
static Str included_by(Str directive) {
    Str text = str_trim(str_from(directive, 1));
    bool is_include =
        directive.data[0] == '#' && str_starts(text, "include") && !str_starts(text, "include_next");
    return is_include ? str_trim(str_from(text, strlen("include"))) : str_of("");
}

void c_read_includes(Outline *outline, const CSource *source, Arena *arena) {
    bool includes_unread_code = false;
    for (size_t i = 0; i < source->directives.count; i++) {
        Import import = {.statement = source->directives.items[i], .scheme = SCHEME_PATH};
        Str text = included_by(outline_text(outline, import.statement));
        import.flags = str_starts(text, "<") ? IMPORT_SEARCHED : 0;
        if (import.flags || str_starts(text, "\""))
            import.target = str_slice(text, 1, 1 + str_find(str_from(text, 1), import.flags ? ">" : "\""));
        /* A table such as opcodes.def is not reviewed, and may name any function. */
        includes_unread_code |= text.size && !import.flags &&
                                !str_in(str_after_last(import.target, '.'), "h hh hpp hxx c cc cpp");
        if (import.target.size)
            array_push(arena, outline->imports, import);
    }
    if (includes_unread_code)
        links_keep_functions(outline);
}

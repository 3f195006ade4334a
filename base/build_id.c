#include "base/build_id.h"

#include <link.h>

static size_t padded(size_t size) {
    return (size + 3) & ~(size_t)3;
}

static Str find_in_notes(Str notes) {
    ElfW(Nhdr) note;
    while (notes.size >= sizeof note) {
        memcpy(&note, notes.data, sizeof note);
        size_t start = sizeof note + padded(note.n_namesz), end = start + padded(note.n_descsz);
        if (end > notes.size)
            break;
        if (note.n_type == NT_GNU_BUILD_ID)
            return str_slice(notes, start, start + note.n_descsz);
        notes = str_from(notes, end);
    }
    return str_of("");
}

static bool holds_this_code(const struct dl_phdr_info *program) {
    for (size_t i = 0; i < program->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &program->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD &&
            (uintptr_t)holds_this_code - (program->dlpi_addr + segment->p_vaddr) < segment->p_memsz)
            return true;
    }
    return false;
}

/* In another program, it is the library's id that counts. */
static int visit_program(struct dl_phdr_info *program, size_t size, void *result) {
    Str *id = result;
    (void)size;
    if (!holds_this_code(program))
        return 0;
    for (size_t i = 0; i < program->dlpi_phnum && id->size == 0; i++) {
        const ElfW(Phdr) *segment = &program->dlpi_phdr[i];
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as integers */
        const char *start = (const char *)(program->dlpi_addr + segment->p_vaddr);
        if (segment->p_type == PT_NOTE)
            *id = find_in_notes((Str){start, segment->p_memsz});
    }
    return 1;
}

Str build_id(void) {
    Str id = str_of("");
    dl_iterate_phdr(visit_program, &id);
    return id;
}

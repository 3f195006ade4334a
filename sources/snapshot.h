/* A snapshot is a sorted list of paths, each with a way to its bytes. */
#pragma once

#include "base/file.h"
#include "sources/project.h"

typedef enum {
    ENTRY_FILE,
    ENTRY_LINK,
    ENTRY_SPECIAL,    /* a FIFO, socket or device */
    ENTRY_REPOSITORY, /* a submodule, or another work tree inside this one */
    ENTRY_UNREADABLE, /* a folder that could not be listed */
} EntryKind;

typedef enum { ATTRIBUTE_UNSPECIFIED, ATTRIBUTE_SET, ATTRIBUTE_UNSET } Attribute;

typedef struct {
    const char *path;    /* relative to the top of the project */
    const char *blob;    /* its Git object, or NULL if the bytes are on disk */
    const char *problem; /* for ENTRY_UNREADABLE */
    const Str *buffer;   /* its bytes, if they are neither in Git nor on disk */
    EntryKind kind;
    Attribute generated, vendored; /* linguist-generated and linguist-vendored */
    Attribute filter;
    bool is_ignored;
    bool is_steady; /* on disk, and the same for as long as the workspace is open */
} SnapshotEntry;

typedef Array(SnapshotEntry) SnapshotEntryList;

typedef struct Snapshot {
    const Project *project;
    SnapshotEntryList entries;
    StringList folders; /* on disk: those that were listed, in no order */
} Snapshot;

/* The files on disk. Ignored ones are listed only if they were named or `with_ignored` is set. In
 * Git it is the whole work tree if `reads_all` is set in the project; elsewhere, the named paths. The
 * snapshot belongs to `arena`. Fails if the repository cannot be read. */
bool snapshot_of_disk(Snapshot *out, const Project *project, bool with_ignored, Arena *arena, Error *err);
/* The snapshot of a listing from Git's index or from a commit. */
Snapshot snapshot_of_listing(const Project *project, GitEntryList listing, Arena *arena);
/* Adds an entry for a Git object. Call snapshot_finish afterwards. */
void snapshot_add_object(Snapshot *snapshot, const GitEntry *entry, Arena *arena);
/* A copy of `disk`, in `arena`, in which each of `buffers` stands for the file at its path. One that is not
 * on disk yet is added. */
Snapshot snapshot_overlaid(const Snapshot *disk, SnapshotEntryList buffers, Arena *arena);
/* NULL if the snapshot has no such path. */
const SnapshotEntry *snapshot_find(const Snapshot *snapshot, const char *path);
/* The index of the first entry whose path is not before `path`. */
size_t snapshot_first_from(const Snapshot *snapshot, const char *path);
/* Where `path` leads once the links that Git holds are followed; it may be outside the snapshot. */
const char *snapshot_follow_links(const Snapshot *snapshot, const char *path, Arena *arena);
/* Reads at most `limit` bytes into `arena`. Thread-safe. The error gives only the cause. */
bool snapshot_read(FileContents *out, const Snapshot *snapshot, const SnapshotEntry *entry, size_t limit,
                   Arena *arena, Error *err);
/* Sorts the entries, and applies the .gitattributes files among them. */
void snapshot_finish(Snapshot *snapshot, Arena *arena);
/* Whether they are known to have the same path, bytes and attributes. */
bool snapshot_entries_are_same(const SnapshotEntry *a, const SnapshotEntry *b);

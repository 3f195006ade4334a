/* Where a file mentions the names that someone is watching for. */
#pragma once

#include "base/map.h"
#include "model/outline.h"

/* Start with `outline` and `slots.arena` set. Watch, then note, then count. */
typedef struct {
    const Outline *outline;
    Map slots;
    Array(IndexList) offsets; /* for each watched name */
    IndexList noted;          /* every name that was noted, once */
    bool is_sorted;
} Mentions;

/* Equal for a name and each way of mentioning it: `run?`, `:run?` and "run". */
uint32_t mention_key(const Outline *outline, Str name);
/* Moves the next word of `*rest` to `*word`. False if there is none. */
bool next_word(Str *rest, Str *word);

void mentions_watch(Mentions *mentions, Str name);
/* Notes the token, if it is a word. */
void mentions_note_token(Mentions *mentions, const Token *token);
void mentions_note_words(Mentions *mentions, Span span);
/* Those with which a host file may name something in its code. They count as outside all functions. */
void mentions_note_host(Mentions *mentions);
/* How often a watched name was noted within `span`. */
size_t mentions_count(Mentions *mentions, Str name, Span span);

#define WHOLE_FILE ((Span){0, UINT32_MAX})

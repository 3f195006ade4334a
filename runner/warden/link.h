/* The warden's end of the wire: its standard input and output. Only link_flush and link_read_plan wait, so
 * a slow reader never keeps the warden from its watch. */
#pragma once

#include "runner/warden/wire.h"

typedef struct {
    Queue incoming, outgoing;
    bool is_closed; /* assay has asked to stop, or is gone */
} Link;

void link_open(Link *link, Arena *arena);
void link_read_plan(Plan *out, Link *link, Arena *arena);
void link_receive(Link *link);
/* Sends as much as can be sent at once. */
void link_send(Link *link);
void link_flush(Link *link);
/* Whether so much waits to be sent that no more should be added. */
bool link_is_behind(const Link *link);

/* The connections. Only this file knows libmicrohttpd, which is loaded on first use. */
#pragma once

#include "app/http/exchange.h"

enum { BODY_LIMIT_MB = 8 };

typedef struct MHD_Daemon Http;

/* Serves on a thread of its own, or is NULL. `listener` stays the caller's, to close after
 * http_stop_accepting. */
Http *http_start(Server *server, int listener, Error *err);
void http_stop_accepting(Http *http);
/* Drops the connections. No request may be in the pool. */
void http_stop(Http *http);

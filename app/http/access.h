/* Who may ask. Each function sets the reply when it refuses. */
#pragma once

#include "app/http/exchange.h"

/* Keeps out web pages of other sites, also those whose name has been made to lead here. */
bool access_allows_site(Exchange *exchange);
bool access_allows_token(Exchange *exchange);
/* Of a numeric address. */
bool address_is_loopback(const char *address);

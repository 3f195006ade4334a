#pragma once

#include "search/index.h"

/* Makes the index hold the files on disk, within the caller's transaction. Only a file whose content
 * changed is parsed. The watchlist belongs to the run. Fails if the project cannot be listed. */
bool index_refresh(Str *watchlist, Index *index, bool trusts_stamps, Error *err);

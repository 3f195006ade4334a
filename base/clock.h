#pragma once

/* Seconds since an arbitrary moment. Never goes back. */
double clock_seconds(void);
/* Processor time that the calling thread has used, which a busy machine does not inflate. */
double clock_thread_seconds(void);

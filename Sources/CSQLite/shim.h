#include <sqlite3.h>

// Swift cannot call variadic functions or see macros that cast.
static inline int shelfie_sqlite_stop_counting_memory(void) { return sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0); }
static inline sqlite3_destructor_type shelfie_sqlite_transient(void) { return SQLITE_TRANSIENT; }

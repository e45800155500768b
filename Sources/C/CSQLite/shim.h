#include <sqlite3.h>

// Swift cannot call variadic functions or see macros that cast.
static inline int shelfie_sqlite_config(int option, int value) { return sqlite3_config(option, value); }
static inline sqlite3_destructor_type shelfie_sqlite_transient(void) { return SQLITE_TRANSIENT; }

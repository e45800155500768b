#include <yajl/yajl_parse.h>

// yajl_config is variadic, so Swift cannot call it. Swift repairs bad UTF-8 when it makes each string.
static inline void configure_yajl(yajl_handle handle) {
  yajl_config(handle, yajl_allow_comments, 1);
  yajl_config(handle, yajl_allow_multiple_values, 1);
  yajl_config(handle, yajl_dont_validate_strings, 1);
}

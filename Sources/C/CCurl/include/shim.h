#include <curl/curl.h>

#define CURL_FUNCTIONS(each)                                                                                   \
  each(global_init) each(easy_init) each(easy_cleanup) each(easy_setopt) each(easy_getinfo) each(easy_perform) \
  each(easy_strerror) each(url) each(url_cleanup) each(url_set) each(url_get) each(free)

#define CURL_DECLARE(name) __typeof__(&curl_##name) name;

typedef struct { CURL_FUNCTIONS(CURL_DECLARE) } curl_functions;

// It loads libcurl when first called, since loading its thirty libraries would slow the start of every command.
const curl_functions *curl_library(void);

// Swift cannot call variadic functions, so each type of option has its own setter.

static inline CURLcode curl_set_number(CURL *handle, CURLoption option, long value) {
  return curl_library()->easy_setopt(handle, option, value);
}

static inline CURLcode curl_set_text(CURL *handle, CURLoption option, const char *value) {
  return curl_library()->easy_setopt(handle, option, value);
}

static inline void curl_set_callbacks(CURL *handle, void *context, curl_write_callback receive,
                                      curl_xferinfo_callback progress, curl_opensocket_callback open_socket) {
  curl_library()->easy_setopt(handle, CURLOPT_WRITEFUNCTION, receive);
  curl_library()->easy_setopt(handle, CURLOPT_WRITEDATA, context);
  curl_library()->easy_setopt(handle, CURLOPT_XFERINFOFUNCTION, progress);
  curl_library()->easy_setopt(handle, CURLOPT_XFERINFODATA, context);
  curl_library()->easy_setopt(handle, CURLOPT_OPENSOCKETFUNCTION, open_socket);
  curl_library()->easy_setopt(handle, CURLOPT_OPENSOCKETDATA, context);
}

// Without this, a time-out still waits for a name server that does not answer.
static inline void curl_set_quick_exit(CURL *handle) {
#if CURL_AT_LEAST_VERSION(7, 87, 0)
  curl_library()->easy_setopt(handle, CURLOPT_QUICK_EXIT, 1L);
#endif
}

static inline long curl_get_number(CURL *handle, CURLINFO info) {
  long value = 0;
  curl_library()->easy_getinfo(handle, info, &value);
  return value;
}

static inline curl_off_t curl_get_offset(CURL *handle, CURLINFO info) {
  curl_off_t value = 0;
  curl_library()->easy_getinfo(handle, info, &value);
  return value;
}

static inline const char *curl_get_text(CURL *handle, CURLINFO info) {
  char *value = NULL;
  curl_library()->easy_getinfo(handle, info, &value);
  return value;
}

#include <stdint.h>

/// ICU's name for the likeliest encoding of some bytes, or NULL if none fits. The name is never freed.
const char *likeliest_encoding(const uint8_t *bytes, int32_t count);

#include "encoding.h"

#include <stddef.h>
#include <unicode/ucsdet.h>

// Swift cannot call these functions itself: macros add ICU's version to their names.
const char *likeliest_encoding(const uint8_t *bytes, int32_t count) {
  UErrorCode status = U_ZERO_ERROR;
  UCharsetDetector *detector = ucsdet_open(&status);
  ucsdet_setText(detector, (const char *)bytes, count, &status);
  const UCharsetMatch *match = ucsdet_detect(detector, &status);
  // ICU gives a confidence of 10 to an encoding that it has no evidence for or against.
  const int has_evidence = match && ucsdet_getConfidence(match, &status) > 10;
  const char *name = has_evidence ? ucsdet_getName(match, &status) : NULL;
  ucsdet_close(detector);
  return name;
}

// The detector needs none of ICU's 30 MB of data. This empty stand-in keeps them out of a static link.
__attribute__((visibility("hidden"), aligned(16))) const uint8_t U_ICUDATA_ENTRY_POINT[32] = {0};

// libjpeg and libpng report errors with longjmp, which must never cross a Swift frame. Each function here holds one
// setjmp and the whole of one operation, and returns false with a message on failure.
// Pixels are four bytes: blue, green, red, alpha.
#ifndef SHELFIE_CODECS_H
#define SHELFIE_CODECS_H

#include <gif_lib.h>
#include <lcms2.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <webp/demux.h>

typedef struct {
  uint32_t width, height;
  // The pixels hold cyan, magenta, yellow and black instead; Adobe's programs store 255 for no ink.
  bool is_cmyk, is_adobe;
  bool is_truncated;
  // The embedded colour profile, if pixels were read and there is one. The caller frees it.
  uint8_t *profile;
  uint32_t profile_size;
  char message[200];
} codec_report;

typedef struct {
  void *pixels;
  size_t width, height, row_bytes;
} codec_pixels;

typedef struct {
  const char *key, *text;
} codec_note;

typedef void codec_sink(void *context, const uint8_t *bytes, size_t count);
// Gives the next piece of the zlib stream and its length, or NULL at the end.
typedef const uint8_t *codec_source(void *context, size_t *count);

// With no pixels, these read only the header. `reduction` is 1, 2, 4 or 8.
bool codec_read_jpeg(const uint8_t *bytes, size_t count, int reduction, codec_pixels into, codec_report *report);
bool codec_read_png(const uint8_t *bytes, size_t count, codec_pixels into, codec_report *report);
// It loads libheif when first called, since loading its codecs would slow the start of every command.
bool codec_read_avif(const uint8_t *bytes, size_t count, codec_pixels into, codec_report *report);

// Swift cannot see these macros.
static const uint32_t codec_bgra = TYPE_BGRA_8, codec_cmyk = TYPE_CMYK_8, codec_grey_of_bgra = TYPE_GRAY_8 | EXTRA_SH(3);

bool codec_write_jpeg(codec_pixels from, int quality, const codec_note *notes, int note_count, codec_sink *sink,
                      void *context, codec_report *report);
// Writes 8-bit RGB from rows that are already filtered and deflated.
bool codec_write_png(uint32_t width, uint32_t height, const codec_note *notes, int note_count, codec_source *source,
                     codec_sink *sink, void *context, codec_report *report);

#endif

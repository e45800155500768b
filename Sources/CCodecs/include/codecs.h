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
#include <webp/encode.h>

typedef struct {
  uint32_t width, height;
  // The pixels hold cyan, magenta, yellow and black instead; Adobe's programs store 255 for no ink.
  bool is_cmyk, is_adobe;
  bool is_truncated, is_progressive;
  // The embedded colour profile, if pixels were read and there is one. The caller frees it.
  uint8_t *profile;
  uint32_t profile_size;
  // The JPEG that was written or repacked. The caller frees it.
  uint8_t *file;
  unsigned long file_size;
  char message[200];
} codec_report;

typedef struct {
  void *pixels;
  size_t width, height, row_bytes;
} codec_pixels;

typedef struct {
  codec_pixels from;
  int quality;
  // Makes codes to fit the picture, which takes twice as long for a file that is a little smaller.
  bool is_tight;
  // Texts that each end with a zero, and after them an empty one.
  const char *comments;
  // Zero leaves the size on paper open.
  uint16_t dots_per_inch;
} codec_jpeg_job;

typedef enum {
  CODEC_WHOLE,
  // Also writes the JPEG again without loss, in one scan and with no metadata, if it can be.
  CODEC_REPACK,
  // Stops when a progressive JPEG has given the mean colour of each block.
  CODEC_SKETCH,
} codec_jpeg_mode;

// With no pixels, these read only the header. `reduction` is 1, 2, 4 or 8.
bool codec_read_jpeg(const uint8_t *bytes, size_t count, int reduction, codec_jpeg_mode mode, codec_pixels into,
                     codec_report *report);
bool codec_read_png(const uint8_t *bytes, size_t count, codec_pixels into, codec_report *report);
// It loads libheif when first called, since loading its codecs would slow the start of every command.
bool codec_read_avif(const uint8_t *bytes, size_t count, codec_pixels into, codec_report *report);

// Swift cannot see these macros.
static const uint32_t codec_bgra = TYPE_BGRA_8, codec_cmyk = TYPE_CMYK_8, codec_grey_of_bgra = TYPE_GRAY_8 | EXTRA_SH(3);

bool codec_write_jpeg(codec_jpeg_job job, codec_report *report);

#endif

#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "codecs.h"

static void fail(png_structp png, png_const_charp message) {
  codec_report *report = png_get_error_ptr(png);
  snprintf(report->message, sizeof report->message, "%s", message);
  png_longjmp(png, 1);
}

static void ignore(png_structp png, png_const_charp message) {}

typedef struct {
  const uint8_t *next;
  size_t left;
} input;

static void take(png_structp png, png_bytep bytes, size_t count) {
  input *from = png_get_io_ptr(png);
  if (count > from->left) {
    ((codec_report *)png_get_error_ptr(png))->is_truncated = true;
    png_error(png, "the file ends early");
  }
  memcpy(bytes, from->next, count);
  from->next += count;
  from->left -= count;
}

bool codec_read_png(const uint8_t *bytes, size_t count, codec_pixels into, codec_report *report) {
  input from = {bytes, count};
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, report, fail, ignore);
  png_infop info = png_create_info_struct(png);
  if (!info || setjmp(png_jmpbuf(png))) {
    png_destroy_read_struct(&png, &info, NULL);
    return false;
  }
  png_set_read_fn(png, &from, take);
  // The caller judges the size. Chunks that do not hold pixels are skipped, since compressed ones can be huge.
  png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
  if (into.pixels) png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, (png_const_bytep) "iCCP", 1);
  png_set_chunk_malloc_max(png, 8 << 20);
  png_read_info(png, info);
  report->width = png_get_image_width(png, info);
  report->height = png_get_image_height(png, info);
  if (into.pixels) {
    png_charp name;
    png_bytep profile;
    png_uint_32 size;
    int compression;
    if (png_get_iCCP(png, info, &name, &compression, &profile, &size) && (report->profile = malloc(size))) {
      memcpy(report->profile, profile, report->profile_size = size);
    }
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
    png_set_bgr(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    if (png_get_rowbytes(png, info) != into.width * 4 || report->height != into.height) png_error(png, "wrong size");
    for (int pass = 0; pass < passes; pass++) {
      for (size_t y = 0; y < into.height; y++) png_read_row(png, (png_bytep)into.pixels + y * into.row_bytes, NULL);
    }
  }
  png_destroy_read_struct(&png, &info, NULL);
  return true;
}

#include <dlfcn.h>
#include <libheif/heif.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "codecs.h"

#define FUNCTIONS(each)                                                                                            \
  each(context_alloc) each(context_free) each(context_read_from_memory_without_copy)                               \
  each(context_get_primary_image_handle) each(image_handle_get_width) each(image_handle_get_height)                \
  each(image_handle_get_raw_color_profile_size) each(image_handle_get_raw_color_profile) each(image_handle_release) \
  each(decoding_options_alloc) each(decoding_options_free) each(decode_image) each(image_get_width)                \
  each(image_get_height) each(image_get_plane_readonly) each(image_release)

#define DECLARE(name) __typeof__(&heif_##name) name;
#define LOAD(name) &&(heif.name = dlsym(library, "heif_" #name))

static struct { FUNCTIONS(DECLARE) } heif;
static bool is_loaded;

static void load(void) {
  void *library = dlopen("libheif.so.1", RTLD_LAZY);
  is_loaded = library FUNCTIONS(LOAD);
  if (!is_loaded) return;

  // Versions before 1.13 lack this function, and load their decoders by themselves.
  struct heif_error (*load_decoders)(void *) = dlsym(library, "heif_init");
  if (load_decoders) is_loaded = load_decoders(NULL).code == heif_error_Ok;
}

static bool went_well(struct heif_error error, codec_report *report) {
  if (error.code != heif_error_Ok) snprintf(report->message, sizeof report->message, "%s", error.message);
  return error.code == heif_error_Ok;
}

static bool read_pixels(struct heif_image_handle *handle, codec_pixels into, codec_report *report) {
  struct heif_image *image = NULL;
  struct heif_decoding_options *options = heif.decoding_options_alloc();
  options->convert_hdr_to_8bit = true;
  bool is_read = went_well(heif.decode_image(handle, &image, heif_colorspace_RGB, heif_chroma_interleaved_RGBA, options), report);
  heif.decoding_options_free(options);
  if (!is_read) return false;
  int row_bytes;
  const uint8_t *plane = heif.image_get_plane_readonly(image, heif_channel_interleaved, &row_bytes);
  is_read = plane && heif.image_get_width(image, heif_channel_interleaved) == (int)into.width &&
            heif.image_get_height(image, heif_channel_interleaved) == (int)into.height;
  for (size_t y = 0; is_read && y < into.height; y++) {
    const uint8_t *from = plane + y * row_bytes;
    uint32_t *to = (uint32_t *)((uint8_t *)into.pixels + y * into.row_bytes);
    for (size_t x = 0; x < into.width; x++, from += 4) to[x] = (uint32_t)from[3] << 24 | from[0] << 16 | from[1] << 8 | from[2];
  }
  heif.image_release(image);
  if (!is_read) snprintf(report->message, sizeof report->message, "its pixels are not of the size that it states");
  size_t size = heif.image_handle_get_raw_color_profile_size(handle);
  if (size && (report->profile = malloc(size)) && heif.image_handle_get_raw_color_profile(handle, report->profile).code == heif_error_Ok) {
    report->profile_size = size;
  }
  return is_read;
}

bool codec_read_avif(const uint8_t *bytes, size_t count, codec_pixels into, codec_report *report) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, load);
  if (!is_loaded) {
    snprintf(report->message, sizeof report->message, "it takes the package libheif1 to read it");
    return false;
  }
  struct heif_context *context = heif.context_alloc();
  struct heif_image_handle *handle = NULL;
  bool is_read = went_well(heif.context_read_from_memory_without_copy(context, bytes, count, NULL), report) &&
                 went_well(heif.context_get_primary_image_handle(context, &handle), report);
  if (is_read) {
    report->width = heif.image_handle_get_width(handle);
    report->height = heif.image_handle_get_height(handle);
    is_read = !into.pixels || read_pixels(handle, into, report);
    heif.image_handle_release(handle);
  }
  heif.context_free(context);
  return is_read;
}

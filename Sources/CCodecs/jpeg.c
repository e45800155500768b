#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jpeglib.h>
#include <jerror.h>

#include "codecs.h"

// Real files have about ten scans. Thousands of empty ones would take minutes to decode.
enum { MOST_SCANS = 200 };

typedef struct {
  struct jpeg_error_mgr manager;
  jmp_buf exit;
  codec_report *report;
} failure;

static void fail(j_common_ptr codec) {
  failure *state = (failure *)codec->err;
  codec->err->format_message(codec, state->report->message);
  longjmp(state->exit, 1);
}

// libjpeg only warns of lost data, and paints it grey.
static void fail_on_lost_data(j_common_ptr codec, int level) {
  if (level >= 0 || !codec->is_decompressor) return;
  j_decompress_ptr decoder = (j_decompress_ptr)codec;
  switch (codec->err->msg_code) {
  case JWRN_JPEG_EOF:
    ((failure *)codec->err)->report->is_truncated = true;
    // A single Huffman scan may lack just the end marker; if it lacks more, JWRN_HIT_MARKER follows.
    if (decoder->progressive_mode || decoder->arith_code || decoder->comps_in_scan < decoder->num_components) fail(codec);
    break;
  case JWRN_HIT_MARKER:
  case JWRN_HUFF_BAD_CODE:
  case JWRN_MUST_RESYNC:
    fail(codec);
  }
}

static void limit_scans(j_common_ptr codec) {
  if (((j_decompress_ptr)codec)->input_scan_number > MOST_SCANS) ERREXIT1(codec, JERR_BAD_SCAN_SCRIPT, MOST_SCANS);
}

static struct jpeg_error_mgr *watch(failure *state, codec_report *report) {
  jpeg_std_error(&state->manager);
  state->manager.error_exit = fail;
  state->manager.emit_message = fail_on_lost_data;
  state->report = report;
  return &state->manager;
}

// Runs `steps` on an encoder that writes to `report->file`.
static bool encode(void steps(j_compress_ptr, void *), void *subject, codec_report *report) {
  failure state;
  struct jpeg_compress_struct encoder = {.err = watch(&state, report)};
  if (setjmp(state.exit)) {
    // Only this makes `file` point to the buffer in use, which moves as it grows.
    if (report->file) encoder.dest->term_destination(&encoder);
    jpeg_destroy_compress(&encoder);
    free(report->file);
    report->file = NULL;
    report->file_size = 0;
    return false;
  }
  jpeg_create_compress(&encoder);
  jpeg_mem_dest(&encoder, &report->file, &report->file_size);
  steps(&encoder, subject);
  jpeg_finish_compress(&encoder);
  jpeg_destroy_compress(&encoder);
  return true;
}

static void write_coefficients(j_compress_ptr encoder, void *subject) {
  j_decompress_ptr decoder = subject;
  jvirt_barray_ptr *planes = jpeg_read_coefficients(decoder);
  // The standard codes reach only ten bits, and the encoder does not check.
  uint16_t bits = 0;
  for (int plane = 0; plane < decoder->num_components; plane++) {
    size_t count = decoder->comp_info[plane].width_in_blocks * DCTSIZE2;
    for (JDIMENSION y = 0; y < decoder->comp_info[plane].height_in_blocks; y++) {
      const JCOEF *row = (JCOEF *)*decoder->mem->access_virt_barray((j_common_ptr)decoder, planes[plane], y, 1, FALSE);
      for (size_t index = 0; index < count; index++) bits |= (uint16_t)abs(row[index]);
    }
  }
  if (bits >> 10) ERREXIT(encoder, JERR_BAD_DCT_COEF);
  jpeg_copy_critical_parameters(decoder, encoder);
  jpeg_write_coefficients(encoder, planes);
}

static bool has_sketch(j_decompress_ptr decoder) {
  bool has_all = decoder->progressive_mode;
  for (int plane = 0; has_all && plane < decoder->num_components; plane++) has_all = decoder->coef_bits[plane][0] >= 0;
  return has_all;
}

bool codec_read_jpeg(const uint8_t *bytes, size_t count, int reduction, codec_jpeg_mode mode, codec_pixels into,
                     codec_report *report) {
  failure state;
  struct jpeg_progress_mgr progress = {.progress_monitor = limit_scans};
  struct jpeg_decompress_struct decoder = {.err = watch(&state, report)};
  if (setjmp(state.exit)) {
    jpeg_destroy_decompress(&decoder);
    return false;
  }
  jpeg_create_decompress(&decoder);
  decoder.progress = &progress;
  jpeg_mem_src(&decoder, bytes, count);
  if (into.pixels) jpeg_save_markers(&decoder, JPEG_APP0 + 2, 0xFFFF);
  jpeg_read_header(&decoder, TRUE);
  report->width = decoder.image_width;
  report->height = decoder.image_height;
  report->is_cmyk = decoder.num_components == 4;
  report->is_adobe = decoder.saw_Adobe_marker;
  report->is_progressive = decoder.progressive_mode;
  if (into.pixels) {
    jpeg_read_icc_profile(&decoder, &report->profile, &report->profile_size);
    decoder.out_color_space = report->is_cmyk ? JCS_CMYK : JCS_EXT_BGRA;
    decoder.scale_num = 1;
    decoder.scale_denom = reduction;
    // Guessing at scans that a file leaves out would make its pixels differ from its repacked copy's.
    decoder.do_block_smoothing = FALSE;
    decoder.buffered_image = mode != CODEC_WHOLE;
    jpeg_start_decompress(&decoder);
    if (decoder.output_width != into.width || decoder.output_height != into.height) ERREXIT(&decoder, JERR_BUFFER_SIZE);
    if (decoder.buffered_image) {
      for (int reached; (reached = jpeg_consume_input(&decoder)) != JPEG_REACHED_EOI;) {
        if (mode == CODEC_SKETCH && reached == JPEG_SCAN_COMPLETED && has_sketch(&decoder)) break;
        limit_scans((j_common_ptr)&decoder);
      }
      jpeg_start_output(&decoder, decoder.input_scan_number);
    }
    while (decoder.output_scanline < decoder.output_height) {
      JSAMPROW row = (JSAMPROW)into.pixels + decoder.output_scanline * into.row_bytes;
      jpeg_read_scanlines(&decoder, &row, 1);
    }
    if (mode == CODEC_REPACK && jpeg_finish_output(&decoder)) encode(write_coefficients, &decoder, report);
  }
  jpeg_destroy_decompress(&decoder);
  return true;
}

static void write_pixels(j_compress_ptr encoder, void *subject) {
  const codec_jpeg_job *job = subject;
  encoder->image_width = job->from.width;
  encoder->image_height = job->from.height;
  encoder->input_components = 4;
  encoder->in_color_space = JCS_EXT_BGRX;
  jpeg_set_defaults(encoder);
  jpeg_set_quality(encoder, job->quality, TRUE);
  encoder->optimize_coding = job->is_tight;
  // Halved colour resolution smears small coloured lettering, so high qualities keep it whole.
  if (job->quality >= 85) encoder->comp_info[0].h_samp_factor = encoder->comp_info[0].v_samp_factor = 1;
  if (job->dots_per_inch) {
    encoder->density_unit = 1;
    encoder->X_density = encoder->Y_density = job->dots_per_inch;
  }
  jpeg_start_compress(encoder, TRUE);
  for (const char *text = job->comments; *text; text += strlen(text) + 1) {
    jpeg_write_marker(encoder, JPEG_COM, (const JOCTET *)text, strnlen(text, 65533));
  }
  while (encoder->next_scanline < encoder->image_height) {
    JSAMPROW row = (JSAMPROW)job->from.pixels + encoder->next_scanline * job->from.row_bytes;
    jpeg_write_scanlines(encoder, &row, 1);
  }
}

bool codec_write_jpeg(codec_jpeg_job job, codec_report *report) { return encode(write_pixels, &job, report); }

#include "resampling.h"

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))

bool avx2_is_available(void) { return __builtin_cpu_supports("avx2"); }

static inline size_t least(size_t one, size_t other) { return one < other ? one : other; }

AVX2 static inline __m256i load(const void *from) { return _mm256_loadu_si256(from); }

// Adds the products of neighbouring values and weights, two at a time.
AVX2 static inline __m256i add_products(__m256i sum, __m256i values, __m256i weights) {
  return _mm256_add_epi32(sum, _mm256_madd_epi16(values, weights));
}

AVX2 void avx2_blend_rows(const uint8_t *first_row, size_t row_bytes, const int16_t *weights, size_t taps, size_t count,
                          int16_t *line) {
  const __m256i zero = _mm256_setzero_si256();
  for (size_t next = 0; next < count; next += 32) {
    // The last block overlaps the one before, so that nothing past the row is read.
    size_t at = least(next, count - 32);
    __m256i a = _mm256_set1_epi32(1 << 7), b = a, c = a, d = a;
    for (size_t tap = 0; tap < taps; tap += 2) {
      __m256i upper = load(first_row + tap * row_bytes + at);
      __m256i lower = load(first_row + least(tap + 1, taps - 1) * row_bytes + at);
      __m256i pair = _mm256_broadcastd_epi32(_mm_loadu_si32(weights + tap));
      __m256i low = _mm256_unpacklo_epi8(upper, lower), high = _mm256_unpackhi_epi8(upper, lower);
      a = add_products(a, _mm256_unpacklo_epi8(low, zero), pair);
      b = add_products(b, _mm256_unpackhi_epi8(low, zero), pair);
      c = add_products(c, _mm256_unpacklo_epi8(high, zero), pair);
      d = add_products(d, _mm256_unpackhi_epi8(high, zero), pair);
    }
    __m256i low = _mm256_packs_epi32(_mm256_srai_epi32(a, 8), _mm256_srai_epi32(b, 8));
    __m256i high = _mm256_packs_epi32(_mm256_srai_epi32(c, 8), _mm256_srai_epi32(d, 8));
    _mm256_storeu_si256((void *)(line + at), _mm256_permute2x128_si256(low, high, 0x20));
    _mm256_storeu_si256((void *)(line + at + 16), _mm256_permute2x128_si256(low, high, 0x31));
  }
}

// Adds four pixels of the line: the first two to the lower half of `sum`, and the others to the upper half.
AVX2 static inline __m256i add_four(__m256i sum, const int16_t *pixels, const int16_t *weights) {
  const __m256i by_channel = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15));
  const __m256i by_half = _mm256_set_m128i(_mm_set1_epi32(0x07060504), _mm_set1_epi32(0x03020100));
  __m256i four = _mm256_broadcastq_epi64(_mm_loadu_si64(weights));
  return add_products(sum, _mm256_shuffle_epi8(load(pixels), by_channel), _mm256_shuffle_epi8(four, by_half));
}

// The channels of two pixels, one in each half.
AVX2 static inline __m256i total(__m256i one, __m256i other) {
  __m256i sum = _mm256_add_epi32(_mm256_permute2x128_si256(one, other, 0x20), _mm256_permute2x128_si256(one, other, 0x31));
  return _mm256_srai_epi32(_mm256_add_epi32(sum, _mm256_set1_epi32(1 << 19)), 20);
}

AVX2 void avx2_blend_columns(const int16_t *line, const int32_t *starts, const int16_t *weights, size_t taps,
                             size_t count, uint32_t *pixels) {
  for (size_t next = 0; next < count; next += 4) {
    size_t x = least(next, count - 4);
    const int16_t *own = weights + x * taps;
    __m256i a = _mm256_setzero_si256(), b = a, c = a, d = a;
    for (size_t tap = 0; tap < taps; tap += 4) {
      a = add_four(a, line + 4 * (starts[x] + tap), own + tap);
      b = add_four(b, line + 4 * (starts[x + 1] + tap), own + taps + tap);
      c = add_four(c, line + 4 * (starts[x + 2] + tap), own + 2 * taps + tap);
      d = add_four(d, line + 4 * (starts[x + 3] + tap), own + 3 * taps + tap);
    }
    __m256i words = _mm256_packs_epi32(total(a, c), total(b, d));
    __m128i bytes = _mm_packus_epi16(_mm256_castsi256_si128(words), _mm256_extracti128_si256(words, 1));
    _mm_storeu_si128((void *)(pixels + x), _mm_or_si128(bytes, _mm_set1_epi32((int)0xFF000000)));
  }
}

#else
#pragma clang diagnostic ignored "-Wc2x-extensions"

bool avx2_is_available(void) { return false; }
void avx2_blend_rows(const uint8_t *, size_t, const int16_t *, size_t, size_t, int16_t *) {}
void avx2_blend_columns(const int16_t *, const int32_t *, const int16_t *, size_t, size_t, uint32_t *) {}
#endif

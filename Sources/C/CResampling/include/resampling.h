// The two passes of Imaging/Resampling.swift in AVX2, which Swift cannot use in one function of a portable program.
// They give exactly what its portable passes give. Weights are in 16,384ths, in fours, and a line is in 64ths.
#ifndef SHELFIE_RESAMPLING_H
#define SHELFIE_RESAMPLING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Whether this processor can run the other two.
bool avx2_is_available(void);

// Makes a line of the weighted sums of `taps` rows, which hold `count` bytes each, and at least 32.
void avx2_blend_rows(const uint8_t *first_row, size_t row_bytes, const int16_t *weights, size_t taps, size_t count,
                     int16_t *line);

// Makes each of `count` pixels, at least 4, from the line's `taps` pixels at its start. `taps` is a multiple of 4.
void avx2_blend_columns(const int16_t *line, const int32_t *starts, const int16_t *weights, size_t taps, size_t count,
                        uint32_t *pixels);

#endif

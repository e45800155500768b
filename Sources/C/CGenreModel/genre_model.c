#include "genre_model.h"

// It changes with the tables, and so has this file compiled again.
#include "checksum.h"

// The assembler puts the file into the program as it is. As a Swift array it would take minutes to compile.
__asm__(".section .rodata\n"
        "tables_start: .incbin \"genres.model\"\n"
        "tables_end:\n"
        ".previous");

extern const char tables_start[] __attribute__((visibility("hidden"))), tables_end[] __attribute__((visibility("hidden")));

const void *genre_model(void) { return tables_start; }
size_t genre_model_size(void) { return tables_end - tables_start; }

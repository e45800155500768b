#include <stddef.h>
#include <stdint.h>

// libFuzzer's entry for a program that has its own main, as every Swift executable does.
int LLVMFuzzerRunDriver(int *argc, char ***argv, int (*test)(const uint8_t *data, size_t size));

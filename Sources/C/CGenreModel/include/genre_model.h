#include <stddef.h>

const void *genre_model(void);
size_t genre_model_size(void);

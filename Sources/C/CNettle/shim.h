#include <nettle/sha2.h>
#include <nettle/base16.h>

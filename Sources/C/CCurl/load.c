#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "shim.h"

#define LOAD(name) &&(functions.name = dlsym(library, "curl_" #name))

static curl_functions functions;

static void load(void) {
  void *library = dlopen("libcurl.so.4", RTLD_LAZY);
  if (library CURL_FUNCTIONS(LOAD)) return;
  fprintf(stderr, "shelfie: %s. Install the package libcurl4.\n", dlerror());
  _Exit(1);
}

const curl_functions *curl_library(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, load);
  return &functions;
}

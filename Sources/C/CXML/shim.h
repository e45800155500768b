// libxml2's headers would pull in the system's ICU, whose types clash with Foundation's own copy in the tests.
// The macro only adds members to the encoding handler, which is never touched here.
#include <libxml/xmlversion.h>
#undef LIBXML_ICU_ENABLED

#include <libxml/HTMLparser.h>
#include <libxml/xmlreader.h>

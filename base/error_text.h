/* Each platform supplies this. It is declared here because diagnostics need it, and the platforms need them.
 */
#ifndef BASE_ERROR_TEXT_H
#define BASE_ERROR_TEXT_H

/* What an errno value means. */
const char *os_error_text(int error);

#endif

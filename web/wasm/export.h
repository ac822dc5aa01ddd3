#ifndef WEB_EXPORT_H
#define WEB_EXPORT_H

/* Marks what the page's script may call. The modules import nothing. */
#define EXPORT __attribute__((visibility("default")))

#endif

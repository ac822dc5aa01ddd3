/* The circles' part of graze.c. */
#define GRZI_CIRCLES
#include <snes/graze.c> /* NOLINT(bugprone-suspicious-include) */

/* A ROM that answers the questions that a test puts into its RAM. */
#include <snes.h>

#include "exam.h"

u8 tiles[EXAM_TILES];
Question questions[EXAM_BATCH];
Answer answers[EXAM_BATCH];
volatile u8 asked;

int main(void) {
    u8 i;
    setScreenOn();
    for (;;) {
        if (asked) {
            for (i = 0; i != EXAM_BATCH; ++i) {
                answer(&questions[i], tiles, &answers[i]);
            }
            asked = 0;
        }
        WaitForVBlank();
    }
    return 0;
}

/* Seeded questions for the exam: mostly close calls, on both sides of zero and at the limits. */
#ifndef TESTS_SNES_QUESTIONS_H
#define TESTS_SNES_QUESTIONS_H

#include "roms/exam.h"
#include "support/random.h"

void random_tiles(rng *r, u8 tiles[EXAM_TILES]);
Question random_question(rng *r);

#endif

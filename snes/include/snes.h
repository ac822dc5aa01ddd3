/* Graze on the SNES. This header brings in the whole library. */
#ifndef SNES_H
#define SNES_H

#include <snes/collision.h>
#include <snes/console.h>
#include <snes/graze.h>
#include <snes/sprite.h>
#include <snes/video.h>

#endif

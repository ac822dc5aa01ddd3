/* The sprites. Each is placed by its centre, and has its hitboxes in NAME.hitbox.json. */
#ifndef SHMUP_SPRITES_H
#define SHMUP_SPRITES_H

#include "paint.h"
#include "world.h"

typedef struct sprite_set {
    const grz_sprite *ship, *bullets[BULLET_KINDS], *enemies[ENEMY_KINDS];
    const grz_sprite *beams, *blast, *glow, *spark, *title, *life, *nebula, *planet, *wall, *island;
} sprite_set;

extern sprite_set sprites;

bool sprites_load(void);

/* A frame's art. The index wraps around. */
picture art_of(const grz_sprite *sprite, int32_t index);

grz_pose pose_at(const grz_sprite *sprite, grz_fixed_vec at, grz_fixed angle);

/* A sprite's first hitbox when the sprite is upright at `at`. Without one it hits nothing. */
grz_shape hitbox_at(const grz_sprite *sprite, grz_fixed_vec at);

#endif

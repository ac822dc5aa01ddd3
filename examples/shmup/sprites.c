#include "sprites.h"

sprite_set sprites;

typedef struct sprite_file {
    const grz_sprite **sprite;
    const char *name;
    bool needs_hitbox;
} sprite_file;

static const sprite_file files[] = {
    {&sprites.ship, "ship.png", true},
    {&sprites.bullets[ORB], "orbs.png", true},
    {&sprites.bullets[PELLET], "pellets.png", true},
    {&sprites.bullets[RICE], "rice.png", true},
    {&sprites.bullets[NEEDLE], "needles.png", true},
    {&sprites.bullets[SHOT], "shot.png", true},
    {&sprites.enemies[DART], "dart.png", true},
    {&sprites.enemies[MANTA], "manta.png", true},
    {&sprites.enemies[LANCER], "lancer.png", true},
    {&sprites.enemies[CARRIER], "carrier.png", true},
    {&sprites.enemies[BOSS], "boss.png", true},
    {&sprites.beams, "beams.png", false},
    {&sprites.blast, "blast.png", false},
    {&sprites.glow, "glow.png", false},
    {&sprites.spark, "spark.png", false},
    {&sprites.title, "title.png", false},
    {&sprites.life, "life.png", false},
    {&sprites.nebula, "nebula.png", false},
    {&sprites.planet, "planet.png", false},
    {&sprites.wall, "wall.png", false},
    {&sprites.island, "island.png", false},
};

bool sprites_load(void) {
    for (const sprite_file *file = files; file < files + COUNT_OF(files); file++) {
        const grz_sprite *sprite = shell_sprite(file->name);
        if (!sprite) {
            return false;
        }
        if (file->needs_hitbox && sprite->frames[0].hitbox_count == 0) {
            shell_error(file->name, "it has no hitbox; its .hitbox.json is missing or empty");
            return false;
        }
        *file->sprite = sprite;
    }
    return true;
}

picture art_of(const grz_sprite *sprite, int32_t index) {
    return picture_of(&sprite->frames[index % sprite->frame_count]);
}

grz_pose pose_at(const grz_sprite *sprite, grz_fixed_vec at, grz_fixed angle) {
    return (grz_pose){.x = grz_to_pixels(at.x),
                      .y = grz_to_pixels(at.y),
                      .pivot = {sprite->width / 2.0, sprite->height / 2.0},
                      .angle = grz_to_pixels(angle)};
}

grz_shape hitbox_at(const grz_sprite *sprite, grz_fixed_vec at) {
    const grz_pose pose = pose_at(sprite, at, 0);
    grz_shape placed = {0};
    if (sprite->frames[0].hitbox_count > 0) {
        grz_place(&placed, &sprite->frames[0].hitboxes[0].shape, &pose);
    }
    return placed;
}

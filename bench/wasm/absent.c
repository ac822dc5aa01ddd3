/* Chipmunk and Box2D have no WebAssembly build here. In their places stand contenders with no
 * tick, which the harness passes over. */
#include "../world_scene.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters) */

contender pair_chipmunk(pair_scene *scene, hash_setting hash) {
    return (contender){0};
}

contender pair_box2d(pair_scene *scene, float ticks_ahead) {
    return (contender){0};
}

contender world_chipmunk(pair_scene *scene, const grz_shape *hitboxes, hash_setting hash) {
    return (contender){0};
}

void world_chipmunk_free(const contender *chipmunk) {
}

void pair_chipmunk_free(const contender *chipmunk) {
}

void pair_box2d_free(const pair_scene *scene, const contender *box2d) {
}

/* NOLINTEND(misc-unused-parameters) */

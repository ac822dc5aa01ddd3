/* Chipmunk and Box2D have no WebAssembly build here. In their places stand contenders with no
 * tick, which the harness passes over. */
#include "../melee.h"
#include "../swarm_peers.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters) */

contender swarm_chipmunk(swarm *s, double cell_size) {
    return (contender){0};
}

contender swarm_box2d(swarm *s) {
    return (contender){0};
}

contender melee_chipmunk(melee *m, hash_setting hash) {
    return (contender){0};
}

contender melee_box2d(melee *m, float ticks_ahead) {
    return (contender){0};
}

void swarm_chipmunk_free(const contender *chipmunk) {
}

void swarm_box2d_free(const contender *box2d) {
}

void melee_chipmunk_free(const contender *chipmunk) {
}

void melee_box2d_free(const melee *m, const contender *box2d) {
}

/* NOLINTEND(misc-unused-parameters) */

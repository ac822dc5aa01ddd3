#include <box2d/b2_dynamic_tree.h>

#include "bullet_peers.h"

namespace {

b2AABB bounds_of(const bullet &b, float radius) {
    return {{b.x - radius, b.y - radius}, {b.x + radius, b.y + radius}};
}

class PlayerTree {
  public:
    explicit PlayerTree(bullet_scene *target)
        : s(target), proxy(tree.CreateProxy(bounds_of(s->players[0], RING_RADIUS), nullptr)) {
    }

    void tick() {
        const bullet *bullets = s->bullets;
        const int32_t count = s->options.count;
        s->hit_count = 0;
        for (player = s->players; player < s->players + s->options.players; player++) {
            // With no displacement the leaf stays tight, which saves more than moving it costs.
            tree.MoveProxy(proxy, bounds_of(*player, RING_RADIUS), b2Vec2(0, 0));
            for (int32_t i = 0; i < count; i++) {
                if (bullets[i].alive) {
                    index = i;
                    tree.Query(this, bounds_of(bullets[i], bullets[i].radius));
                }
            }
        }
    }

    bool QueryCallback(int32 /*proxy*/) {
        s->hit_count =
            test_bullet(&s->bullets[index], index, player->x, player->y, s->hits, s->hit_count);
        return true;
    }

    uint64_t answer() const {
        return bullet_scene_answer(s);
    }

  private:
    bullet_scene *s;
    b2DynamicTree tree;
    int32 proxy;
    const bullet *player = nullptr;
    int32_t index = 0;
};

} // namespace

contender bullet_box2d(bullet_scene *s) {
    return {PEER_BOX2D, new PlayerTree(s),
            [](void *state) { static_cast<PlayerTree *>(state)->tick(); },
            [](void *state) { return static_cast<PlayerTree *>(state)->answer(); }};
}

void bullet_box2d_free(const contender *box2d) {
    delete static_cast<PlayerTree *>(box2d->state);
}

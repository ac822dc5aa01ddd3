#include <vector>

#include <box2d/b2_dynamic_tree.h>

#include "melee.h"

namespace {

template <bool boxes> class ActorTree {
  public:
    ActorTree(melee *target, float ticks_ahead) : m(target), lead(ticks_ahead / b2_aabbMultiplier) {
        for (actor *a = m->indexed.actors; a < m->indexed.actors + m->indexed.count; a++) {
            proxies.push_back(tree.CreateProxy(bounds_of(*a), a));
        }
    }

    void tick() {
        const actor *a = m->indexed.actors;
        for (const int32 proxy : proxies) {
            tree.MoveProxy(proxy, bounds_of(*a), b2Vec2(lead * a->vx, lead * a->vy));
            a++;
        }
        const cast &askers = boxes ? m->indexed : m->shots;
        m->pair_count = 0;
        for (index = 0; index < askers.count; index++) {
            asker = &askers.actors[index];
            tree.Query(this, bounds_of(*asker));
        }
    }

    bool QueryCallback(int32 proxy) {
        const auto *found = static_cast<const actor *>(tree.GetUserData(proxy));
        const auto other = static_cast<int32_t>(found - m->indexed.actors);
        melee_note(m, other, index,
                   boxes ? other < index && boxes_meet(found, asker) : circles_meet(found, asker));
        return true;
    }

    static contender enter(melee *target, float ticks_ahead) {
        return {PEER_BOX2D, new ActorTree(target, ticks_ahead),
                [](void *state) { static_cast<ActorTree *>(state)->tick(); },
                [](void *state) { return melee_answer(static_cast<ActorTree *>(state)->m); }};
    }

  private:
    static b2AABB bounds_of(const actor &a) {
        const float back = boxes ? 0 : a.width;
        return {{a.x - back, a.y - back}, {a.x + a.width, a.y + a.height}};
    }

    melee *m;
    float lead;
    b2DynamicTree tree;
    std::vector<int32> proxies;
    const actor *asker = nullptr;
    int32_t index = 0;
};

} // namespace

contender melee_box2d(melee *m, float ticks_ahead) {
    return m->shots.count ? ActorTree<false>::enter(m, ticks_ahead)
                          : ActorTree<true>::enter(m, ticks_ahead);
}

void melee_box2d_free(const melee *m, const contender *box2d) {
    if (m->shots.count) {
        delete static_cast<ActorTree<false> *>(box2d->state);
    } else {
        delete static_cast<ActorTree<true> *>(box2d->state);
    }
}

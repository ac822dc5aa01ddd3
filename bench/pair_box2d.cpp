#include <vector>

#include <box2d/b2_dynamic_tree.h>

#include "pair_scene.h"

namespace {

template <bool boxes> class ActorTree {
  public:
    ActorTree(pair_scene *target, float ticks_ahead)
        : scene(target), lead(ticks_ahead / b2_aabbMultiplier) {
        for (actor *a = scene->indexed.actors; a < scene->indexed.actors + scene->indexed.count;
             a++) {
            proxies.push_back(tree.CreateProxy(bounds_of(*a), a));
        }
    }

    void tick() {
        const actor *a = scene->indexed.actors;
        for (const int32 proxy : proxies) {
            tree.MoveProxy(proxy, bounds_of(*a), b2Vec2(lead * a->vx, lead * a->vy));
            a++;
        }
        const actor_set &queries = boxes ? scene->indexed : scene->shots;
        scene->pair_count = 0;
        for (index = 0; index < queries.count; index++) {
            current = &queries.actors[index];
            tree.Query(this, bounds_of(*current));
        }
    }

    bool QueryCallback(int32 proxy) {
        const auto *found = static_cast<const actor *>(tree.GetUserData(proxy));
        const auto other = static_cast<int32_t>(found - scene->indexed.actors);
        record_pair(scene, other, index,
                    boxes ? other < index && boxes_overlap(found, current)
                          : circles_overlap(found, current));
        return true;
    }

    static contender make_contender(pair_scene *target, float ticks_ahead) {
        return {
            PEER_BOX2D, new ActorTree(target, ticks_ahead),
            [](void *state) { static_cast<ActorTree *>(state)->tick(); },
            [](void *state) { return pair_scene_answer(static_cast<ActorTree *>(state)->scene); }};
    }

  private:
    static b2AABB bounds_of(const actor &a) {
        const float back = boxes ? 0 : a.width;
        return {{a.x - back, a.y - back}, {a.x + a.width, a.y + a.height}};
    }

    pair_scene *scene;
    float lead;
    b2DynamicTree tree;
    std::vector<int32> proxies;
    const actor *current = nullptr;
    int32_t index = 0;
};

} // namespace

contender pair_box2d(pair_scene *scene, float ticks_ahead) {
    return scene->shots.count ? ActorTree<false>::make_contender(scene, ticks_ahead)
                              : ActorTree<true>::make_contender(scene, ticks_ahead);
}

void pair_box2d_free(const pair_scene *scene, const contender *box2d) {
    if (scene->shots.count) {
        delete static_cast<ActorTree<false> *>(box2d->state);
    } else {
        delete static_cast<ActorTree<true> *>(box2d->state);
    }
}

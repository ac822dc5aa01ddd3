/* Grenades bounce off all that the hero walks on, and blow craters in the sand. */
#include "hills.h"

static const double radius = 2.5, bounciness = 0.45, grip = 0.15, kick = 3.5;

void grenade_throw(hills *h, bool gently) {
    const grz_vec from = grz_position(&h->hero.body);
    const double ahead = h->hero.faces_left ? -1 : 1;
    for (grenade *g = h->grenades; g < h->grenades + MAX_GRENADES; g++) {
        if (g->timer == 0) {
            grz_circle(&g->body, from.x, from.y - 6, radius);
            g->velocity = gently ? (grz_vec){0.5 * ahead, 0} : (grz_vec){2.25 * ahead, -2.5};
            g->timer = FUSE_TICKS + SMOKE_TICKS;
            return;
        }
    }
}

/* With no `up`, nothing is a floor, so it rolls downhill. On the sand a contact has the smooth
 * normal, as from grz_mask_normal; that of one pixel would send it back the way it came. */
static void fly(const hills *h, grenade *g) {
    grz_slide_contact contacts[MAX_CONTACTS];
    const grz_slide_options options = {.contacts = contacts, .contact_capacity = MAX_CONTACTS};
    grz_vec v = {g->velocity.x, g->velocity.y + GRAVITY};
    grz_slid slid;
    grz_move_and_slide(&g->body, v.x, v.y, h->obstacles, TRIGGERS, &options, &slid);
    for (int32_t i = 0; i < slid.contact_count && i < MAX_CONTACTS; i++) {
        if (!contacts[i].trigger) {
            v = grz_bounce(v.x * (1 - grip), v.y * (1 - grip), contacts[i].normal, bounciness);
        }
    }
    g->velocity = v;
}

static void explode(hills *h, const grenade *g) {
    const grz_vec at = grz_position(&g->body);
    grz_shape blast;
    grz_circle(&blast, at.x, at.y, BLAST_RADIUS);
    h->craters += grz_overlap(&blast, &h->sand_shape);
    grz_mask_paint(&h->sand, &blast, false);

    grz_contact contact;
    grz_measure(&h->hero.body, &blast, &contact);
    if (contact.hit) {
        h->hero.slid.velocity = (grz_vec){kick * contact.normal.x, kick * contact.normal.y};
    }
}

void grenades_move(hills *h) {
    shell_collision_begin();
    for (grenade *g = h->grenades; g < h->grenades + MAX_GRENADES; g++) {
        g->timer -= g->timer > 0;
        if (g->timer > SMOKE_TICKS) {
            fly(h, g);
        } else if (g->timer == SMOKE_TICKS) {
            explode(h, g);
        }
    }
    shell_collision_end();
}

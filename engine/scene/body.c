#include "scene/body.h"

#define RADIUS 0.3F /* metres, like all of these */
#define HEIGHT 1.8F
#define FOOT_RADIUS 0.15F /* It bridges the gaps between planks. */
#define LONGEST_SUBSTEP 0.1F
#define SLACK 0.001F /* A contact that is no deeper is left alone, so a body at rest stays at rest. */

#define STEEPEST_NORMAL 0.64F /* The upward part of the normal of a slope of 50 degrees. */

enum { MOST_PUSHES = 8 };

static const squall_capsule capsule = {SQUALL_STEP_HEIGHT + RADIUS, HEIGHT - RADIUS, RADIUS};

static bool is_steep(squall_vec3 normal)
{
    return normal.y < STEEPEST_NORMAL;
}

bool squall_body_slides(const squall_body *body)
{
    return body->grounded && body->firm_height == -INFINITY;
}

static bool is_embedded(const squall_body *body)
{
    return squall_deepest_contact(body->collision, body->feet, capsule).depth > 10 * SLACK;
}

static void stand(squall_body *body, const squall_footing *footing)
{
    body->grounded = footing->found && body->velocity.y <= 0;
    if (body->grounded) {
        body->ground_normal = footing->normal;
        body->velocity.y = 0;
    }
    if (body->grounded && !is_steep(footing->normal))
        body->firm_height = body->feet.y;
    else if (!body->grounded || body->feet.y < body->firm_height - SQUALL_STEP_HEIGHT)
        body->firm_height = -INFINITY;
}

static void lose_speed_into(squall_body *body, squall_vec3 normal)
{
    float rising = squall_max(body->velocity.y, 0);
    float into = squall_min(squall_vec3_dot(body->velocity, normal), 0);
    body->velocity = squall_vec3_subtract(body->velocity, squall_vec3_scale(normal, into));
    body->velocity.y = squall_min(body->velocity.y, rising); /* No wall is a ramp to run up. */
}

/* The same way out, taken on the level. A body on the ground is neither lifted by a leaning wall nor
 * pressed into the floor by a sloping ceiling. */
static squall_contact levelled(squall_contact contact)
{
    squall_vec3 level = {contact.normal.x, 0, contact.normal.z};
    float share = squall_vec3_length(level);
    return (squall_contact){contact.depth / squall_max(share, SLACK), squall_vec3_normalize(level)};
}

/* A slope that is too steep can be climbed for one step's height, as the side of a log must be. Above
 * that it is a wall. */
static squall_contact steep_contact(const squall_body *body, const squall_footing *footing, squall_point at,
                                    double asked_height)
{
    double highest = fmax(fmax(body->feet.y, asked_height), body->firm_height + SQUALL_STEP_HEIGHT);
    if (!footing->found || !is_steep(footing->normal) || at.y <= highest + SLACK / 100)
        return (squall_contact){0};
    return levelled(
        (squall_contact){(float)(at.y - highest) * footing->normal.y + SLACK / 10, footing->normal});
}

/* In a corner, each wall pushes a body toward the other. Stopping it, in place of letting it be pushed
 * back the way it came, is what keeps it from trembling there. */
static void arrive(squall_body *body, squall_point at, const squall_footing *footing, squall_vec3 asked)
{
    squall_vec3 moved = squall_point_from(at, body->feet);
    if (body->grounded && !squall_body_slides(body) && moved.x * asked.x + moved.z * asked.z < 0 &&
        !is_embedded(body)) {
        body->velocity = (squall_vec3){0};
        return;
    }
    body->feet = at;
    stand(body, footing);
}

/* Makes one short move, pushed aside by whatever it meets, or else leaves the body where it was. The foot
 * rises onto ground that it passes under, and reaches down by `drop` for ground to stay on. */
static bool try_substep(squall_body *body, squall_vec3 by, float drop)
{
    squall_point asked = squall_point_add(body->feet, by);
    for (int push = 0; push < MOST_PUSHES; push++) {
        float rise = (float)(asked.y - body->feet.y);
        squall_footing footing = squall_find_footing(body->collision, asked, FOOT_RADIUS,
                                                     SQUALL_STEP_HEIGHT - rise, -drop - SLACK);
        squall_point at = {asked.x, asked.y + footing.height, asked.z};
        squall_contact contact = steep_contact(body, &footing, at, asked.y);
        if (contact.depth == 0) {
            contact = squall_deepest_contact(body->collision, at, capsule);
            if (contact.depth <= SLACK) {
                arrive(body, at, &footing, by);
                return true;
            }
            contact.depth -= 0.9F * SLACK;
            contact = footing.found ? levelled(contact) : contact;
        }
        lose_speed_into(body, contact.normal);
        asked = squall_point_add(
            asked, squall_vec3_scale(contact.normal, squall_min(contact.depth, LONGEST_SUBSTEP)));
        /* The far side of a wall is two radii away. */
        if (squall_vec3_length(squall_point_from(asked, body->feet)) > 1.5F * RADIUS)
            break;
    }
    return false;
}

static void move_substep(squall_body *body, float seconds)
{
    squall_vec3 velocity = body->velocity;
    squall_vec3 by = squall_vec3_scale(velocity, seconds);
    if (body->grounded && try_substep(body, by, SQUALL_STEP_HEIGHT))
        return;
    body->velocity = velocity;
    if (try_substep(body, by, 0))
        return;
    /* A body that was put inside something moves freely until it is out. */
    if (is_embedded(body)) {
        squall_body_place(body, squall_point_add(body->feet, by), SQUALL_STEP_HEIGHT);
        body->velocity = (squall_vec3){velocity.x, body->grounded ? 0 : velocity.y, velocity.z};
        return;
    }
    body->velocity = (squall_vec3){0, velocity.y, 0};
    if (by.y == 0 || !try_substep(body, (squall_vec3){0, by.y, 0}, 0))
        body->velocity = (squall_vec3){0};
}

void squall_body_move(squall_body *body, float seconds)
{
    if (body->velocity.y > 0)
        stand(body, &(squall_footing){0});
    int substeps = (int)ceilf(squall_vec3_length(body->velocity) * seconds / LONGEST_SUBSTEP);
    for (int i = 0; i < substeps; i++)
        move_substep(body, seconds / (float)substeps);
}

void squall_body_place(squall_body *body, squall_point feet, float lift)
{
    squall_footing footing = squall_find_footing(body->collision, feet, FOOT_RADIUS, lift, -SLACK);
    *body =
        (squall_body){body->collision, {feet.x, feet.y + footing.height, feet.z}, .firm_height = -INFINITY};
    stand(body, &footing);
}

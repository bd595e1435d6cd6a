/* Trees. A crown is a few boughs, each ending in a ball of cards. The cards are lit as if they were
 * the surface of their ball and of the whole crown, not as what they are, so the tree has a sunny
 * side and soft masses. Farther levels keep the same masses with fewer, larger cards. */
#include "parts.h"

typedef struct species {
    forge_stuff bark, leaves;
    uint32_t tint;
    double girth;         /* The trunk's radius. */
    double fork;          /* The height of the lowest bough. */
    double middle;        /* The height of the crown's middle. */
    double spread, reach; /* The crown's radius, across and upward. */
    int boughs;
    double ball; /* The radius of each one's leaves. */
    int seed;
    double weeping; /* How far withies hang from each ball. */
} species;

/* The `index`th of `count` directions spread evenly from straight up to `lowest`, a sine. */
static squall_vec3 spiral(int index, int count, double lowest)
{
    double up = 1 - (1 - lowest) * (index + 0.5) / count;
    return squall_direction(137.5F * (float)index, squall_degrees((float)asin(up)));
}

void forge_draw_leaves(forge_pen pen, double radius, int cards, squall_vec3 heart, double crown)
{
    int seed = (int)(heart.x * 97 + heart.z * 53);
    double half = radius * (0.48 + 1.5 / cards + (cards < 8 ? 0.15 : 0));
    for (int i = 0; i < cards; i++) {
        squall_vec3 out = spiral(i, cards, -0.8);
        /* Tilted every way, or those at the rim would all be seen on edge. */
        squall_vec3 facing = along(
            out,
            xyz(forge_vary(i, seed, -1, 1), forge_vary(i, seed + 1, -1, 1), forge_vary(i, seed + 2, -1, 1)),
            0.7);
        facing = squall_vec3_normalize(facing);
        squall_vec3 right = squall_vec3_normalize(
            squall_vec3_cross(squall_direction((float)forge_vary(i, seed + 3, 0, 360), 30), facing));
        squall_vec3 up = squall_vec3_cross(facing, right);
        uint32_t last = 0;
        for (int corner = 0; corner < 4; corner++) {
            int u = corner % 2;
            int v = corner < 2;
            squall_vec3 at = squall_vec3_scale(out, (float)(radius * 1.15 - half * 0.85));
            at = along(along(at, right, half * (2 * u - 1)), up, half * (1 - 2 * v));
            squall_vec3 in_crown = squall_vec3_scale(squall_vec3_subtract(at, heart), (float)(1 / crown));
            squall_vec3 normal = along(along(in_crown, at, 0.55 / radius), xyz(0, 1, 0), 0.45);
            double light =
                0.3 + 0.42 * squall_vec3_length(in_crown) + 0.2 * in_crown.y + 0.16 * at.y / radius;
            last = forge_vertex(forge_dimmed(pen, fmin(light, 1.05)), at, normal, u, v);
        }
        forge_stitch(pen, last, 2, 2);
    }
}

static squall_vec3 trunk_at(const species *kind, double y)
{
    double wander = 0.035 * kind->middle * fmin(y / 2, 1);
    return xyz(wander * sin(y * 0.7 + kind->seed), y, wander * cos(y * 0.5 + 2 * kind->seed));
}

static void draw_trunk(forge_pen pen, const species *kind)
{
    static const int sides[FORGE_LEVELS] = {9, 5, 4, 3};
    const double heights[] = {
        -0.5, 0.1, 0.6, kind->fork * 0.6, kind->fork, kind->middle, kind->middle + kind->reach * 0.7};
    const double radii[] = {2, 1.45, 1.05, 0.92, 0.92, 0.45, 0.08};
    forge_knot knots[SQUALL_COUNT(heights)];
    int count = 0;
    for (size_t i = 0; i < SQUALL_COUNT(heights); i += pen.detail < 2 ? 1 : 2)
        knots[count++] = (forge_knot){trunk_at(kind, heights[i]), kind->girth * radii[i]};
    forge_tube(pen, knots, count, sides[pen.detail]);
    FORGE_LATHE(forge_as(pen, FORGE_COLLIDER), 5, {kind->girth * 1.3, -0.5}, {kind->girth * 1.1, kind->fork});
}

static void draw_bough(forge_pen pen, const species *kind, squall_vec3 tip, int index)
{
    double leaves_at =
        fmax(kind->fork * forge_vary(index, kind->seed, 0.8, 1.1), tip.y - 0.9 * kind->reach - 0.6);
    squall_vec3 root = trunk_at(kind, leaves_at);
    double girth = kind->girth * (0.55 - 0.3 * (leaves_at - kind->fork) / kind->middle);
    forge_knot knots[4];
    for (int i = 0; i < 4; i++) {
        double share = i / 3.0;
        double kink = sin(M_PI * share) * 0.1 * kind->spread;
        squall_vec3 aside = xyz(forge_vary(index, i, -1, 1), -0.7, forge_vary(i, index + 9, -1, 1));
        knots[i] = (forge_knot){along(squall_vec3_mix(root, tip, (float)share), aside, kink),
                                girth * (1 - 0.85 * share)};
    }
    forge_tube(pen, knots, 4, pen.detail ? 3 : 5);
}

/* Curtains round the side of a ball that is away from the trunk, toward +Z. */
static void draw_withies(forge_pen pen, const species *kind, int index)
{
    int curtains = 4 - pen.detail;
    for (int i = 0; i < curtains; i++) {
        double turn = 250 * ((i + 0.5) / curtains - 0.5);
        forge_pen curtain = forge_turned(forge_of(pen, FORGE_WILLOW_WITHIES, FORGE_UNSTAINED), 0, turn, 0);
        double drop = kind->weeping * forge_vary(index, i, 0.8, 1.15);
        squall_vec3 normal = along(squall_direction((float)(180 + turn), 35), xyz(0, 0, 1), 0.5);
        uint32_t last = 0;
        for (int corner = 0; corner < 4; corner++) {
            int u = corner % 2;
            int v = corner < 2;
            last = forge_vertex(curtain,
                                xyz(kind->ball * (2 * u - 1), 0.3 - v * drop, kind->ball * (0.7 + 0.25 * v)),
                                normal, u, 0.01 + 0.98 * v);
        }
        forge_stitch(curtain, last, 2, 2);
    }
}

static void draw_broadleaf(forge_pen pen, const species *kind)
{
    static const int cards[FORGE_LEVELS] = {17, 8, 4, 0};
    forge_pen bark = forge_of(pen, kind->bark, FORGE_UNSTAINED);
    forge_pen leaves = forge_of(pen, kind->leaves, kind->tint);
    squall_vec3 heart = trunk_at(kind, kind->middle);
    double crown = (kind->spread + kind->reach) / 2 + kind->ball * 0.6;
    draw_trunk(bark, kind);
    if (pen.detail == 3) {
        for (int half = -1; half <= 1; half += 2) {
            double lift = half * (0.15 * kind->reach + 0.6 * fmax(kind->reach - kind->spread, 0));
            forge_draw_leaves(forge_at(leaves, heart.x - half * 0.2 * kind->spread,
                                       heart.y + 0.2 * kind->reach + lift, heart.z),
                              kind->spread * 0.85 + kind->ball * 0.6, 6, xyz(half * 0.1, -lift, 0), crown);
        }
        return;
    }
    for (int i = 0; i < kind->boughs; i++) {
        squall_vec3 out =
            squall_vec3_scale(spiral(i, kind->boughs, -0.55), (float)forge_vary(i, kind->seed, 0.66, 1.16));
        squall_vec3 tip =
            squall_vec3_add(heart, xyz(out.x * kind->spread, out.y * kind->reach, out.z * kind->spread));
        forge_pen ball = forge_at(leaves, tip.x, tip.y, tip.z);
        ball.tint.r *= (float)forge_vary(i, kind->seed + 1, 0.8, 1.1);
        forge_draw_leaves(ball, kind->ball * forge_vary(i, kind->seed + 2, 0.8, 1.15), cards[pen.detail],
                          squall_vec3_subtract(heart, tip), crown);
        if (kind->weeping > 0 && i > 1)
            draw_withies(forge_turned(ball, 0, squall_degrees(atan2f(out.x, out.z)), 0), kind, i);
        if (pen.detail == 0 || (pen.detail == 1 && i > kind->boughs / 2))
            draw_bough(bark, kind, tip, i);
    }
}

static void oak(forge_pen pen)
{
    static const species kind = {FORGE_BARK,   FORGE_OAK_LEAVES, FORGE_UNSTAINED, .girth = 0.46,
                                 .fork = 2.5,  .middle = 5.9,    .spread = 4.1,   .reach = 3.1,
                                 .boughs = 18, .ball = 1.5,      .seed = 1};
    draw_broadleaf(pen, &kind);
}

static void birch(forge_pen pen)
{
    static const species kind = {FORGE_BIRCH_BARK, FORGE_BIRCH_LEAVES, FORGE_UNSTAINED, .girth = 0.15,
                                 .fork = 2.8,      .middle = 5.8,      .spread = 1.6,   .reach = 3.4,
                                 .boughs = 13,     .ball = 1.15,       .seed = 2};
    draw_broadleaf(pen, &kind);
}

static void cherry_tree(forge_pen pen)
{
    draw_broadleaf(
        pen, &(species){FORGE_BARK, FORGE_PALE_LEAVES, 0xffc4d4, 0.2, 1.5, 3.4, 2.2, 1.5, 13, 1.05, 3, 0});
}

static void maple(forge_pen pen)
{
    draw_broadleaf(
        pen, &(species){FORGE_BARK, FORGE_PALE_LEAVES, 0xf09838, 0.26, 2.2, 5, 2.4, 2.6, 14, 1.4, 4, 0});
}

static void willow(forge_pen pen)
{
    draw_broadleaf(
        pen, &(species){FORGE_BARK, FORGE_BIRCH_LEAVES, 0xe0e8f0, 0.45, 2.2, 5.6, 3.3, 2.1, 13, 1.3, 5, 3.8});
}

/* From afar a bough is a kite, whose corners keep the tree's outline sharp when its picture blurs. */
static void draw_far_bough(forge_pen pen, double length, double width, double droop, double light)
{
    /* One with no droop hangs from the tree's tip, and takes its light from there. */
    double outward = droop > 0 ? 1 : -2.5;
    static const double corners[4][2] = {{0, 0}, {1, 0.62}, {-1, 0.62}, {0, 1}};
    uint32_t last = 0;
    for (int i = 0; i < 4; i++) {
        double aside = corners[i][0];
        double out = corners[i][1];
        last = forge_vertex(forge_dimmed(pen, light * (0.5 + 0.55 * out)),
                            xyz(-aside * width / 2, -droop * out - 0.15 * width * fabs(aside), out * length),
                            xyz(-0.4 * aside, 0.75, outward * (0.3 + 0.6 * out)), 0.5 + 0.4 * aside,
                            1 - 0.95 * out);
    }
    forge_stitch(pen, last, 2, 2);
}

/* A card that droops from the trunk along +Z, folded down its middle. */
static void draw_conifer_bough(forge_pen pen, double length, double width, double droop, double light)
{
    const int columns = 3;
    int rows = pen.detail == 0 ? 3 : 2;
    uint32_t last = 0;
    for (int i = 0; i < columns * rows; i++) {
        int row = i / columns;
        double out = row / (rows - 1.0);
        double aside = 2.0 * (i % columns) / (columns - 1) - 1;
        double drop = droop * out * (1.4 - 0.4 * out) + 0.22 * width * fabs(aside);
        last = forge_vertex(forge_dimmed(pen, light * (0.4 + 0.7 * out)),
                            xyz(-aside * width / 2, -drop, out * length),
                            xyz(-0.4 * aside, 0.75, 0.3 + 0.6 * out), 0.5 + aside / 2, 1 - out);
    }
    forge_stitch(pen, last, columns, rows);
}

static void spruce(forge_pen pen)
{
    static const int boughs[FORGE_LEVELS] = {96, 54, 38, 19};
    static const double widths[FORGE_LEVELS] = {0.8, 1, 1.25, 1.7};
    const double height = 12;
    FORGE_LATHE(forge_of(pen, FORGE_BARK, 0xd0b8a8), pen.detail ? 3 : 7, {0.36, -0.6}, {0.2, 1.5},
                {0.02, height - 2});
    FORGE_LATHE(forge_as(pen, FORGE_COLLIDER), 4, {0.35, -0.5}, {0.3, 3});
    pen = forge_of(pen, FORGE_CONIFER_BOUGH, FORGE_UNSTAINED);
    int count = boughs[pen.detail];
    for (int i = 0; i < count; i++) {
        double down = pow((double)i / (count - 1), 0.95);
        double length = (0.45 + 3.2 * down) * forge_vary(i, 11, 0.82, 1.12);
        forge_pen root = forge_turned(forge_at(pen, 0, height - 0.8 - down * (height - 4), 0), 0, 137.5 * i,
                                      forge_vary(i, 12, -14, 14));
        (pen.detail < 2 ? draw_conifer_bough : draw_far_bough)(
            root, length, length * widths[pen.detail] + 0.3, 0.55 * length + 0.45 + 0.22 * pen.detail,
            forge_vary(i, 13, 0.8, 1.05));
    }
    for (int i = 0; i < 2; i++)
        draw_far_bough(forge_turned(forge_at(pen, 0, height + 0.6, 0), 90, 90 * i, 0), 3.6, 1.5, 0, 1);
}

const forge_design forge_trees[] = {
    {"oak", oak, 4, .sway = 0.22},
    {"birch", birch, 4, .sway = 0.3},
    {"cherry_tree", cherry_tree, 4, .sway = 0.14},
    {"maple", maple, 4, .sway = 0.2},
    {"willow", willow, 3, .sway = 0.3},
    {"spruce", spruce, 4, .sway = 0.2},
    {0},
};

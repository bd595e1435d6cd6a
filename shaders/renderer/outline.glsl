// A water's outline, by the even-odd rule. base/water_shape.c is its twin.
#if defined(MANY_MATERIALS)
uniform vec4 outline[32]; // Corners from the eye, two to each.
uniform float outline_count;

vec2 outline_corner(int index)
{
    return (index & 1) == 0 ? outline[index >> 1].xy : outline[index >> 1].zw;
}

bool is_beyond_outline(vec2 ground)
{
    bool beyond = true;
    vec2 a = outline_corner(int(outline_count) - 1);
    for (int index = 0; index < int(outline_count); index++) {
        vec2 b = outline_corner(index);
        if ((a.y > ground.y) != (b.y > ground.y) && ground.x < mix(a.x, b.x, (ground.y - a.y) / (b.y - a.y)))
            beyond = !beyond;
        a = b;
    }
    return beyond;
}
#define OUTLINE
#endif

// The shadows that mountains cast, beyond the reach of the cascades.
#if defined(TERRAIN_SHADOW)
uniform sampler2D terrain_shadow_map;
uniform vec4 terrain_shadow_rows[2]; // From metres from the eye to the map's coordinates.
#endif

// Of the strongest sun; 1 in its full light.
float terrain_shadow(vec3 position)
{
#if defined(TERRAIN_SHADOW)
    vec4 at = vec4(position, 1.0);
    vec2 uv = vec2(dot(at, terrain_shadow_rows[0]), dot(at, terrain_shadow_rows[1]));
    return textureLod(terrain_shadow_map, uv, 0.0).r;
#else
    return 1.0;
#endif
}

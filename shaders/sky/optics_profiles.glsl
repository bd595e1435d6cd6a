// The table of colours has a row to each effect, which runs from 0 to so many degrees from its centre.
const int RAINBOW = 0, HALO = 1, CORONA = 2, GLORY = 3;
const vec4 PROFILE_DEGREES = vec4(60.0, 42.0, 11.0, 11.0);

// Degrees by which a prism of ice with faces at 60 degrees bends light at the least.
float least_deviation(float index)
{
    return degrees(2.0 * asin(min(0.5 * index, 1.0))) - 60.0;
}

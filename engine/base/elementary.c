/* Each function brings its argument close to zero, and there sums a Taylor series. */
#include "base/elementary.h"

#include "platform/compiler.h"

#include <float.h>
#include <stdbool.h>
#include <string.h>

_Static_assert(FLT_EVAL_METHOD == 0, "arithmetic must round to its own type: on 32-bit x86, use SSE2");

static const double pi = 3.14159265358979323846;

/* Each is in parts, of which all but the last are short enough to be multiplied exactly. */
static const double quarter_turn[] = {0x1.921fb544p0, 0x1.0b4611a6p-34, 0x1.3198a2e037073p-69};
static const double ln_2[] = {0x1.62e42feep-1, 0x1.a39ef35793c76p-33};

/* From the series' second term on, each in rising powers. */
static const double sine_terms[] = {
    -1 / 6.0,        1 / 120.0,        -1 / 5040.0,          1 / 362880.0,
    -1 / 39916800.0, 1 / 6227020800.0, -1 / 1307674368000.0, 1 / 355687428096000.0};
static const double cosine_terms[] = {
    -1 / 2.0,       1 / 24.0,        -1 / 720.0,         1 / 40320.0,
    -1 / 3628800.0, 1 / 479001600.0, -1 / 87178291200.0, 1 / 20922789888000.0};
static const double exp_terms[] = {1 / 2.0,       1 / 6.0,        1 / 24.0,        1 / 120.0,
                                   1 / 720.0,     1 / 5040.0,     1 / 40320.0,     1 / 362880.0,
                                   1 / 3628800.0, 1 / 39916800.0, 1 / 479001600.0, 1 / 6227020800.0};
static const double atanh_terms[] = {1 / 3.0,  1 / 5.0,  1 / 7.0,  1 / 9.0,  1 / 11.0,
                                     1 / 13.0, 1 / 15.0, 1 / 17.0, 1 / 19.0, 1 / 21.0};

/* The terms that a result needs. */
typedef struct precision {
    int sine, exp, atanh;
} precision;

#define FOR_FLOAT ((precision){4, 8, 6})
#define FOR_DOUBLE ((precision){8, 12, 10})

/* The even and the odd terms are summed side by side, so `count` is even. */
static SQUALL_INLINED double polynomial(const double *terms, int count, double x)
{
    double square = x * x, even = terms[count - 2], odd = terms[count - 1];
    for (int i = count - 4; i >= 0; i -= 2) {
        even = even * square + terms[i];
        odd = odd * square + terms[i + 1];
    }
    return even + odd * x;
}

static double nearest_whole(double value)
{
    const double rounder = 0x1.8p52; /* Adding it leaves no room for a fraction. */
    return (value + rounder) - rounder;
}

/* ---- Angles ---- */

static SQUALL_INLINED double sine(double radians, unsigned quarters_on, precision terms)
{
    /* What this loses is less than the rounding of so large an angle. */
    if (!(fabs(radians) < 1e6)) {
        if (!isfinite(radians))
            return NAN;
        radians = fmod(radians, 2 * pi);
    }
    double quarters = nearest_whole(radians * (2 / pi));
    double x = radians - quarters * quarter_turn[0] - quarters * quarter_turn[1] - quarters * quarter_turn[2];
    unsigned quadrant = (unsigned)(int)quarters + quarters_on;
    /* Tables, since the quadrant of a random angle cannot be predicted. */
    const double *const series[] = {sine_terms, cosine_terms};
    const double first[] = {x, 1}, sign[] = {1, -1};
    double lead = first[quadrant & 1];
    return sign[quadrant >> 1 & 1] *
           (lead + lead * x * x * polynomial(series[quadrant & 1], terms.sine, x * x));
}

double squall_sin(double radians)
{
    return sine(radians, 0, FOR_DOUBLE);
}

double squall_cos(double radians)
{
    return sine(radians, 1, FOR_DOUBLE);
}

float squall_sinf(float radians)
{
    return (float)sine(radians, 0, FOR_FLOAT);
}

float squall_cosf(float radians)
{
    return (float)sine(radians, 1, FOR_FLOAT);
}

double squall_tan(double radians)
{
    return squall_sin(radians) / squall_cos(radians);
}

/* For a slope from 0 to 1, by way of the nearest quarter. */
static double shallow_angle(double slope)
{
    static const double at_quarters[] = {0, 0.24497866312686414, 0.4636476090008061, 0.6435011087932844,
                                         0.7853981633974483};
    double quarters = nearest_whole(slope * 4);
    double x = (slope - quarters / 4) / (1 + slope * quarters / 4);
    return at_quarters[(int)quarters] + (x - x * x * x * polynomial(atanh_terms, 8, -x * x));
}

double squall_atan2(double y, double x)
{
    if (isnan(x) || isnan(y))
        return NAN;
    double rise = fabs(y), run = fabs(x);
    double angle = rise < run   ? shallow_angle(rise / run)
                   : rise > run ? pi / 2 - shallow_angle(run / rise)
                   : rise > 0   ? pi / 4
                                : 0;
    return copysign(signbit(x) ? pi - angle : angle, y);
}

static double other_side(double side)
{
    return sqrt((1 - side) * (1 + side));
}

double squall_asin(double sine)
{
    return squall_atan2(sine, other_side(sine));
}

double squall_acos(double cosine)
{
    return squall_atan2(other_side(cosine), cosine);
}

/* ---- Powers ---- */

enum { FRACTION_BITS = DBL_MANT_DIG - 1, EXPONENT_BIAS = DBL_MAX_EXP - 1 };

static double two_to_the(int power)
{
    uint64_t bits = (uint64_t)(power + EXPONENT_BIAS) << FRACTION_BITS;
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static SQUALL_INLINED double small_expm1(double x, precision terms)
{
    return x + x * x * polynomial(exp_terms, terms.exp, x);
}

static SQUALL_INLINED double exponential(double power, precision terms)
{
    if (!(fabs(power) < 800))
        return power < 0 ? 0 : power * INFINITY;
    double doublings = nearest_whole(power * (1 / (ln_2[0] + ln_2[1])));
    double rest = 1 + small_expm1(power - doublings * ln_2[0] - doublings * ln_2[1], terms);
    int half = (int)doublings / 2; /* In two steps it can overflow and underflow as it should. */
    return rest * two_to_the(half) * two_to_the((int)doublings - half);
}

static SQUALL_INLINED double logarithm(double value, precision terms)
{
    if (!(value > 0 && value < INFINITY))
        return value == 0 ? -INFINITY : value > 0 ? value : NAN;
    int lift = value < DBL_MIN ? 64 : 0;
    value *= two_to_the(lift);
    /* Leaves a value between the square roots of a half and of two. */
    const uint64_t root_of_half = 0x3fe6a09e667f3bcd, one = (uint64_t)EXPONENT_BIAS << FRACTION_BITS;
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    uint64_t exponent = (bits + (one - root_of_half)) >> FRACTION_BITS;
    bits += one - (exponent << FRACTION_BITS);
    memcpy(&value, &bits, sizeof value);
    double doublings = (int)exponent - EXPONENT_BIAS - lift, x = (value - 1) / (value + 1);
    return doublings * ln_2[0] +
           (2 * (x + x * x * x * polynomial(atanh_terms, terms.atanh, x * x)) + doublings * ln_2[1]);
}

/* Exact wherever the result can be, as for powers of ten. */
static double whole_power(double base, int power)
{
    double result = 1;
    for (int left = power < 0 ? -power : power; left; left /= 2, base *= base)
        result *= left % 2 ? base : 1;
    return power < 0 ? 1 / result : result;
}

static SQUALL_INLINED double raised(double base, double power, precision terms)
{
    if (fabs(power) <= 32 && power == (int)power)
        return whole_power(base, (int)power);
    if (base == 1)
        return 1;
    if (power == 0.5)
        return sqrt(base + 0.0);
    bool whole = base < 0 && power == floor(power);
    double size = exponential(power * logarithm(whole ? -base : base, terms), terms);
    return whole && fabs(fmod(power, 2)) == 1 ? -size : size;
}

double squall_exp(double power)
{
    return exponential(power, FOR_DOUBLE);
}

float squall_expf(float power)
{
    return (float)exponential(power, FOR_FLOAT);
}

double squall_expm1(double power)
{
    return fabs(power) < ln_2[0] / 2 ? small_expm1(power, FOR_DOUBLE) : squall_exp(power) - 1;
}

double squall_tanh(double value)
{
    double fall = squall_expm1(-2 * fabs(value));
    return copysign(fall / (fall + 2), value);
}

double squall_ln(double value)
{
    return logarithm(value, FOR_DOUBLE);
}

double squall_pow(double base, double power)
{
    return raised(base, power, FOR_DOUBLE);
}

float squall_powf(float base, float power)
{
    return (float)raised(base, power, FOR_FLOAT);
}

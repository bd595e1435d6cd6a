/* A name in brackets is the C library's function, and not ours. */
#include "base/elementary.h"
#include "base/random.h"
#include "support/check.h"

#include <float.h>

enum { TRIES = 20000 };

static void assert_within(double found, double expected, double units, double epsilon)
{
    if (!(fabs(found - expected) <= fabs(expected) * units * epsilon) && found != expected)
        fail_msg("%.17g is not within %g units of %.17g", found, units, expected);
}

/* Of either sign, and of any size from a millionth up to `most`. */
static double draw(squall_random *random, double most)
{
    double share = (double)(squall_random_bits(random) >> 11) * 0x1p-52 - 1;
    return ldexp(most * share, -squall_random_int(random, 0, 1) * squall_random_int(random, 0, 30));
}

static void doubles_agree_with_the_c_library(void **state)
{
    (void)state;
    squall_random random = {1};
    for (int i = 0; i < TRIES; i++) {
        double angle = draw(&random, 100), share = draw(&random, 1), power = draw(&random, 700);
        assert_near(sin(angle), (sin)(angle), DBL_EPSILON);
        assert_near(cos(angle), (cos)(angle), DBL_EPSILON);
        assert_within(tan(share), (tan)(share), 4, DBL_EPSILON);
        assert_within(asin(share), (asin)(share), 4, DBL_EPSILON);
        assert_within(acos(share), (acos)(share), 4, DBL_EPSILON);
        assert_within(atan2(angle, power), (atan2)(angle, power), 4, DBL_EPSILON);
        assert_within(exp(power), (exp)(power), 2, DBL_EPSILON);
        assert_within(expm1(angle), (expm1)(angle), 4, DBL_EPSILON);
        assert_within(tanh(angle), (tanh)(angle), 4, DBL_EPSILON);
        assert_within(squall_ln(fabs(power)), log(fabs(power)), 4, DBL_EPSILON);
        assert_within(pow(fabs(angle), share), (pow)(fabs(angle), share), 64, DBL_EPSILON);
    }
}

static void floats_are_within_their_last_place(void **state)
{
    (void)state;
    squall_random random = {2};
    for (int i = 0; i < TRIES; i++) {
        float angle = (float)draw(&random, 1e5), power = (float)draw(&random, 80), small = power / 40;
        assert_within(sinf(angle), (sin)((double)angle), 1, FLT_EPSILON);
        assert_within(cosf(angle), (cos)((double)angle), 1, FLT_EPSILON);
        assert_within(expf(power), (exp)((double)power), 1, FLT_EPSILON);
        assert_within(powf(fabsf(angle), small), (pow)(fabs((double)angle), (double)small), 1, FLT_EPSILON);
    }
}

static void the_ends_of_each_range_are_as_c_defines_them(void **state)
{
    (void)state;
    assert_true(sin(0) == 0 && cos(0) == 1 && exp(0) == 1 && squall_ln(1) == 0 && acos(1) == 0);
    assert_true(isnan(sin(INFINITY)) && isnan(cosf(NAN)) && isnan(asin(1.5)) && isnan(exp(NAN)));
    assert_near(sin(1e9), (sin)(1e9), 1e-7);
    assert_true(fabs(sin(DBL_MAX)) <= 1);
    assert_true(exp(-1e9) == 0 && exp(710) == INFINITY && expm1(-INFINITY) == -1 && tanh(-1e9) == -1);
    assert_true(squall_ln(0) == -INFINITY && isnan(squall_ln(-1)) && squall_ln(INFINITY) == INFINITY);
    assert_within(squall_ln(DBL_TRUE_MIN), log(DBL_TRUE_MIN), 2, DBL_EPSILON);
    assert_true(pow(10, 15) == 1e15 && pow(0, 0) == 1 && pow(0, 1.5) == 0 && pow(0, -1.5) == INFINITY);
    assert_true(powf(-2, 33) == -0x1p33F && isnan(pow(-2, 1.5)) && pow(0.5, INFINITY) == 0);
    const double ends[] = {0, -0.0, 1, -1, INFINITY, -INFINITY};
    for (int i = 0; i < 36; i++)
        assert_near(atan2(ends[i / 6], ends[i % 6]), (atan2)(ends[i / 6], ends[i % 6]), 1e-15);
    assert_true(fmin(NAN, 1) == 1 && fmax(1, NAN) == 1 && fminf(2, 1) == 1 && fmaxf(2, 1) == 2);
}

static void round_both(double *restrict rounded, const double *pair)
{
    float first = (float)pair[0], second = (float)pair[1];
    rounded[0] = first;
    rounded[1] = second;
}

static void a_pair_of_doubles_is_rounded_on_its_way_through_floats(void **state)
{
    (void)state;
    void (*volatile not_inlined)(double *, const double *) = round_both;
    double rounded[2];
    not_inlined(rounded, (double[]){0.1, 0.2});
    assert_true(rounded[0] == 0.1F && rounded[1] == 0.2F);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(doubles_agree_with_the_c_library),
        cmocka_unit_test(floats_are_within_their_last_place),
        cmocka_unit_test(the_ends_of_each_range_are_as_c_defines_them),
        cmocka_unit_test(a_pair_of_doubles_is_rounded_on_its_way_through_floats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Sines, logarithms and the like, with the same bits on every system. C libraries round theirs differently,
 * and one different bit grows into different weather. These use only what IEEE 754 fixes: the four
 * operations, square roots and remainders. They take the usual names, so none can be called by mistake.
 *
 * A float's result is within one unit in its last place. A double's is within a few, but for pow(), whose
 * error grows with the logarithm of its result. */
#pragma once

#include <math.h>

double squall_sin(double radians);
double squall_cos(double radians);
double squall_tan(double radians);
double squall_asin(double sine);
double squall_acos(double cosine);
double squall_atan2(double y, double x);
double squall_exp(double power);
double squall_expm1(double power);
double squall_tanh(double value);
double squall_ln(double value); /* By this name, as `log` is also a member of squall_host. */
double squall_pow(double base, double power);

/* Quicker, as they sum fewer terms. */
float squall_sinf(float radians);
float squall_cosf(float radians);
float squall_expf(float power);
float squall_powf(float base, float power);

/* For lengths, which come nowhere near the square root of the largest double. */
static inline double squall_hypot(double x, double y)
{
    return sqrt(x * x + y * y);
}

/* C leaves open which of two zeros these return. */
static inline double squall_fmin(double a, double b)
{
    return a < b || b != b ? a : b;
}

static inline double squall_fmax(double a, double b)
{
    return a > b || b != b ? a : b;
}

static inline float squall_fminf(float a, float b)
{
    return a < b || b != b ? a : b;
}

static inline float squall_fmaxf(float a, float b)
{
    return a > b || b != b ? a : b;
}

#define sin(...) squall_sin(__VA_ARGS__)
#define cos(...) squall_cos(__VA_ARGS__)
#define tan(...) squall_tan(__VA_ARGS__)
#define asin(...) squall_asin(__VA_ARGS__)
#define acos(...) squall_acos(__VA_ARGS__)
#define atan(...) squall_atan2(__VA_ARGS__, 1)
#define atan2(...) squall_atan2(__VA_ARGS__)
#define exp(...) squall_exp(__VA_ARGS__)
#define expm1(...) squall_expm1(__VA_ARGS__)
#define tanh(...) squall_tanh(__VA_ARGS__)
#define pow(...) squall_pow(__VA_ARGS__)
#define hypot(...) squall_hypot(__VA_ARGS__)
#define fmin(...) squall_fmin(__VA_ARGS__)
#define fmax(...) squall_fmax(__VA_ARGS__)

#define sinf(...) squall_sinf(__VA_ARGS__)
#define cosf(...) squall_cosf(__VA_ARGS__)
#define tanf(...) ((float)squall_tan(__VA_ARGS__))
#define asinf(...) ((float)squall_asin(__VA_ARGS__))
#define acosf(...) ((float)squall_acos(__VA_ARGS__))
#define atanf(...) ((float)squall_atan2(__VA_ARGS__, 1))
#define atan2f(...) ((float)squall_atan2(__VA_ARGS__))
#define expf(...) squall_expf(__VA_ARGS__)
#define expm1f(...) ((float)squall_expm1(__VA_ARGS__))
#define tanhf(...) ((float)squall_tanh(__VA_ARGS__))
#define logf(...) ((float)squall_ln(__VA_ARGS__))
#define powf(...) squall_powf(__VA_ARGS__)
#define hypotf(...) ((float)squall_hypot(__VA_ARGS__))
#define fminf(...) squall_fminf(__VA_ARGS__)
#define fmaxf(...) squall_fmaxf(__VA_ARGS__)

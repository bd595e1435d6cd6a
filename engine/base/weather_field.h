/* Reading a weather field, for the simulation and the sky alike. shaders/sky/field.glsl mirrors it. */
#pragma once

#include <squall/field.h>

/* Shares of a cell's radius, between which it gives way to the weather around it: for each family of clouds,
 * and last for its rain and fog. */
extern const float squall_cell_edges[SQUALL_CLOUD_FAMILIES + 1][2];
/* Where along a ray of light each family's layer is looked up. */
extern const float squall_cloud_usual_heights[SQUALL_CLOUD_FAMILIES];
/* The sine of an elevation: a lower sun's shadows would race. */
#define SQUALL_LOWEST_CASTING_LIGHT 0.1F

/* How far a cell's rain, fog, wind and temperature hold at a place, 0..1. */
float squall_cell_share(const squall_weather_cell *cell, double x, double z);

/* Moves a column toward another. Heights and forms are weighed by how much there is of their cloud, rain
 * or fog, so that what fades in is at its own height from the first. */
void squall_column_mix(squall_weather_column *column, const squall_weather_column *toward, float share);

squall_weather_column squall_field_column(const squall_weather_field *field, double x, double z);

/* The clouds themselves, as single shapes. `column` is the one at `position`. */
typedef struct squall_cloud_reading {
    float overhead; /* How far cloud hides the zenith, 0..1. */
    bool inside;
} squall_cloud_reading;

squall_cloud_reading squall_field_read_clouds(const squall_weather_field *field,
                                              const squall_weather_column *column, squall_point position);

/* The share of a light's direct rays that the clouds let through to a place. */
float squall_field_sunlight(const squall_weather_field *field, squall_point position,
                            squall_vec3 toward_light);

/* The noise that says where clouds are, which tiles at 1: two fields of round cells, and two smooth ones.
 * Each has a mean of 0 and a standard deviation of 1. */
void squall_cloud_noise(float u, float v, float values[4]);

/* Where a family's clouds lie in that noise, and how far they have changed from its first fields to its
 * second. */
typedef struct squall_cloud_mapping {
    float offset[2]; /* In repeats, at the place that was asked for. */
    float per_metre;
    float change;      /* 0..1. */
    float cellular[2]; /* The share of round cells in its noise, at forms 0 and 1. */
    float shade[2];    /* The most of the direct light that it stops, likewise. */
} squall_cloud_mapping;

squall_cloud_mapping squall_cloud_mapping_at(const squall_weather_field *field, squall_cloud_family family,
                                             double x, double z);

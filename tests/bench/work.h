/* The work of the scenes `falling`, `planes` and `drops` in engine/tools/cli/bench/scenes.c, and the same way
 * of timing and reporting it. */
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <ctime>
#include <vector>

constexpr int particles = 100000, ticks_per_second = 60, warm_up_ticks = 150;
constexpr float life_seconds = 2, field_metres = 100, height_metres = 20, speed = 5, gravity = 5;
constexpr int picture_width = 1280, picture_height = 720;

struct timing {
    double cpu, wall; /* Milliseconds. */
};

/* The median time of one run of `work`, from laps of several runs. */
template <typename Work> timing median_of(int laps, int runs, Work work)
{
    using clock = std::chrono::steady_clock;
    std::vector<double> cpu, wall;
    for (int lap = 0; lap < laps; lap++) {
        std::clock_t used = std::clock();
        clock::time_point start = clock::now();
        for (int run = 0; run < runs; run++)
            work();
        cpu.push_back(1e3 * double(std::clock() - used) / CLOCKS_PER_SEC / runs);
        wall.push_back(std::chrono::duration<double, std::milli>(clock::now() - start).count() / runs);
    }
    std::sort(cpu.begin(), cpu.end());
    std::sort(wall.begin(), wall.end());
    return {cpu[cpu.size() / 2], wall[wall.size() / 2]};
}

/* As `squall bench --json` does. */
inline void report(const char *name, timing time, size_t count)
{
    std::printf(R"({"amounts": {"particles": %zu}, "times": {"%s": {"cpu_ms": %.5f, "wall_ms": %.5f}}})"
                "\n",
                count, name, time.cpu, time.wall);
}

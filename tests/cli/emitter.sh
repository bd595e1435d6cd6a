#!/usr/bin/env bash
# `squall emitter` shows one emitter: as a strip with no display, and in a window.
source "$(dirname "$0")/../support/window.sh"

cat >drip.yaml <<'END'
kind: emitter
rate: 100
life: 1
velocity: [0, -3, 0]
velocity_spread: [1, 0, 1]
size: 0.15
color: "#00ff00"
lit: false
stop_at_cover: true
END
strip=(env -u DISPLAY "$SQUALL" emitter drip.yaml --quality low --size 200x100 --moments 2 --seconds 1)

last_count() {
    tail -n 1 out | cut -d' ' -f3
}

a_strip_shows_and_counts_each_moment() {
    expect_status 0 "${strip[@]}" -o strip.png
    grep -qE '^0.50 s: (49|50|51) particles$' out || fail "the moments are: $(cat out)"
    [[ $(identify -format '%wx%h' strip.png) == 200x100 ]] || fail 'the strip has another size'
    local green
    convert strip.png -fx 'g > r + 0.2' green.png >/dev/null # ImageMagick 7 prints a stray word here.
    mapfile -t green < <(convert green.png -crop 2x1@ +repage -format '%[fx:int(mean * w * h)]\n' info:)
    ((green[0] > 0 && green[1] > green[0])) || fail "the effect does not grow: ${green[*]}"
    local uncaught
    uncaught=$(last_count)
    expect_status 0 "${strip[@]}" -o caught.png --catch-plane
    (($(last_count) < uncaught)) || fail 'the catch plane caught nothing'
}

flying_spreads_an_effect_and_so_thins_its_overdraw() {
    echo '{kind: emitter, rate: 100, life: 1, size: 0.5, velocity: [0, 0, 0]}' >pile.yaml
    local pile=(env -u DISPLAY "$SQUALL" emitter pile.yaml --quality low --size 200x100 --moments 1 --seconds 1
        --overdraw -o pile.png)
    expect_status 0 "${pile[@]}"
    grep -qE ', (99|100|101) deep$' out || fail "a still pile is: $(cat out)"
    expect_status 0 "${pile[@]}" --fly line --speed 10
    grep -qE ', [56] deep$' out || fail "one particle to each 0.1 m is: $(cat out)"
}

# It is back on the floor after 1.2 s, and would fall 54 m more in the rest of its life.
a_projectile_is_thrown_from_the_floor() {
    echo '{kind: emitter, rate: 100, life: 4, velocity: [8, 6, 0], acceleration: [0, -9.8, 0], stop_at_cover: true}' >shot.yaml
    expect_status 0 env -u DISPLAY "$SQUALL" emitter shot.yaml --quality low --size 200x100 --moments 1 --seconds 4 -o shot.png
    (($(last_count) > 115 && $(last_count) < 130)) || fail "$(last_count) are in the air"
}

a_missing_emitter_is_named() {
    expect_status 1 "$SQUALL" emitter nothing.yaml -o nothing.png
    expect_text err nothing.yaml
}

the_window_seeks_both_ways_and_reloads_in_place() {
    open_window drip.yaml emitter drip.yaml --size 200x120 --fps 12 --mute
    xdotool key space r Right Right Right Left
    expect_state '(.t * 100 | round) == 50 and (.particles.drip - 50 | fabs) <= 1'
    await_log reloaded sed -i 's/rate: 100/rate: 200/' drip.yaml
    expect_state '(.t * 100 | round) == 50 and (.particles.drip - 100 | fabs) <= 1'
    await_log 'drip.yaml:2:7: error' sed -i 's/rate: 200/rate: lots/' drip.yaml
    xdotool key r
    expect_state '.particles.drip > 90'
    close_window
}

a_strip_shows_and_counts_each_moment
a_projectile_is_thrown_from_the_floor
flying_spreads_an_effect_and_so_thins_its_overdraw
a_missing_emitter_is_named
the_window_seeks_both_ways_and_reloads_in_place

#!/usr/bin/env bash
# `squall render` writes pictures, frames, sound and video, whole or not at all.
source "$(dirname "$0")/../support/cli.sh"
unset DISPLAY WAYLAND_DISPLAY
echo 'name: Empty' >empty.yaml
render=("$SQUALL" render empty.yaml --size 65x36 --quality low)

brightness() {
    convert "$1" -format '%[fx:int(255 * mean)]' info:
}

expect_no_drafts() {
    [[ -z $(find . -name '.squall-*') ]] || fail "unfinished files were left: $(find . -name '.squall-*')"
}

a_picture_has_the_size_and_hour_asked_for() {
    expect_status 0 "${render[@]}" -o 'day %s.png'
    [[ $(identify -format '%m %wx%h' - <'day %s.png') == 'PNG 65x36' ]] || fail 'not a PNG of that size'
    "${render[@]}" -o - --time 00:00 >night.png
    cp 'day %s.png' day.png
    (($(brightness day.png) > $(brightness night.png) + 30)) || fail 'the night is not darker'
}

a_smaller_render_scale_gives_a_softer_picture_of_the_same_size() {
    local scale detail=()
    for scale in 0.25 1; do
        "${render[@]}" --render-scale $scale --camera 0,1,0,0,-60 --weather rain -o soft.png
        [[ $(identify -format '%wx%h' soft.png) == 65x36 ]] || fail 'the size changed'
        detail+=("$(convert soft.png -edge 1 -format '%[fx:int(10000 * mean)]' info:)")
    done
    ((2 * detail[0] < detail[1])) || fail "the detail is ${detail[*]}"
}

a_range_is_the_same_whether_or_not_earlier_frames_were_drawn() {
    expect_status 0 "${render[@]}" --weather storm --seconds 1 --fps 7 --frames 4 -o 'all/%03d.png'
    expect_text err 'frame 4 of 4'
    expect_status 0 "${render[@]}" --weather storm --seconds 1 --fps 7 --frames 2-3 -o part.png
    [[ $(echo all/* part*) == 'all/000.png all/001.png all/002.png all/003.png part_0002.png part_0003.png' ]] ||
        fail "the frames are: $(echo all/* part*)"
    cmp all/002.png part_0002.png
    cmp all/003.png part_0003.png
    ! cmp -s all/002.png all/003.png || fail 'the rain stands still'
}

# The loudest sample, after the header's 44 bytes.
peak() {
    od -An -v -j 44 -td2 -w2 "$1" | sort -n | tail -n 1
}

sound_lasts_as_long_as_the_shot() {
    expect_status 0 "${render[@]}" --weather rain --seconds 0.5 --audio rain.wav
    [[ $(ffprobe -v error -show_entries stream=channels,duration_ts -of csv=p=0 rain.wav) == 2,24000 ]] || fail 'not half a second of stereo'
    (($(peak rain.wav) > 500)) || fail 'the rain is silent'
    expect_status 0 "${render[@]}" --weather rain --seconds 0.5 --audio muted.wav --mute
    (($(peak muted.wav) <= 1)) || fail '--mute is not silent'
}

video_has_every_frame_and_its_sound_under_any_name() {
    local name='-a;b: (c)&.mp4'
    expect_status 0 "${render[@]}" --weather rain --seconds 0.5 --fps 10 -o "$name"
    ffprobe -v error -show_streams -of json "file:$name" >out
    expect_json out '.[0].streams | map(.codec_type) == ["video", "audio"] and .[0].nb_frames == "5"'
    PATH=/nowhere expect_status 1 "${render[@]}" --frames 2 -o none.mp4
    expect_text err 'ffmpeg, which is not on PATH'
    ln -s /dev/full full.mkv
    expect_status 1 "${render[@]}" --frames 2 -o full.mkv --mute
    expect_text err 'No space left'
    [[ ! -e none.mp4 ]] || fail 'an empty video was left'
}

# fake_ffmpeg PATTERN makes an ffmpeg that lacks the encoders which match.
fake_ffmpeg() {
    mkdir -p bin
    cat >bin/ffmpeg <<END
#!/bin/sh
if echo "\$*" | grep -qE '$1'; then echo 'Unknown encoder' >&2 && exit 1; fi
exec '$(command -v ffmpeg)' "\$@"
END
    chmod +x bin/ffmpeg
}

video_is_one_that_browsers_play_or_none() {
    fake_ffmpeg 264
    PATH=$PWD/bin:$PATH expect_status 0 "${render[@]}" --frames 2 --mute -o free.mp4
    [[ $(ffprobe -v error -show_entries stream=codec_name -of csv=p=0 free.mp4) == vp9 ]] || fail 'it is not VP9'
    fake_ffmpeg ' lib'
    PATH=$PWD/bin:$PATH expect_status 1 "${render[@]}" --frames 2 -o none.mp4
    expect_text err 'needs one of libx264'
    [[ ! -e none.mp4 ]] || fail 'a video was left'
}

# Holding the frames of the longer one would take 130 MB more.
a_gif_takes_no_more_memory_for_being_longer() {
    local frames peaks=()
    mkdir -p measured
    cat >measured/ffmpeg <<END
#!/usr/bin/env python3
import os, sys
child = os.spawnv(os.P_NOWAIT, "$(command -v ffmpeg)", sys.argv)
_, status, usage = os.wait4(child, 0)
print(usage.ru_maxrss // 1024, file=open("peaks", "a"))
sys.exit(status != 0)
END
    chmod +x measured/ffmpeg
    for frames in 10 150; do
        rm -f peaks
        PATH=$PWD/measured:$PATH expect_status 0 "${render[@]}" --size 640x360 --render-scale 0.1 --frames $frames -o loop.gif
        peaks+=("$(sort -n peaks | tail -n 1)")
    done
    [[ $(ffprobe -v error -count_packets -show_entries stream=nb_read_packets -of csv=p=0 loop.gif) == 150 ]] || fail 'frames are missing'
    ((peaks[1] < peaks[0] + 40)) || fail "ffmpeg took ${peaks[*]} MB"
}

flags_that_make_no_sense_together_are_refused() {
    expect_status 2 "${render[@]}"
    expect_status 2 "${render[@]}" -o empty.yaml
    expect_status 2 "${render[@]}" -o endless.mp4
    expect_status 2 "${render[@]}" --audio endless.wav
    expect_status 2 "${render[@]}" -o backward.png --frames 5-2
    expect_status 2 "${render[@]}" -o none.png --frames 0
}

a_failed_write_damages_nothing() {
    expect_status 1 "${render[@]}" -o nowhere/picture.png
    expect_text err 'nowhere/picture.png: its folder does not exist'
    echo precious >old.wav
    (
        ulimit -f 8
        expect_status 1 "${render[@]}" --seconds 1 --audio old.wav
    )
    expect_text err 'cannot write'
    expect_text old.wav precious
    expect_no_drafts
}

an_interrupted_run_damages_nothing() {
    echo precious >old.png
    "${render[@]}" --seconds 3e7 -o old.png &
    until [[ -n $(find . -name '.squall-*') ]]; do
        kill -0 $! || fail 'it ended by itself'
        sleep 0.02
    done
    kill -TERM $!
    wait $! && fail 'it claimed success'
    expect_text old.png precious
    expect_no_drafts
}

a_picture_has_the_size_and_hour_asked_for
a_smaller_render_scale_gives_a_softer_picture_of_the_same_size
a_range_is_the_same_whether_or_not_earlier_frames_were_drawn
sound_lasts_as_long_as_the_shot
video_has_every_frame_and_its_sound_under_any_name
video_is_one_that_browsers_play_or_none
a_gif_takes_no_more_memory_for_being_longer
flags_that_make_no_sense_together_are_refused
a_failed_write_damages_nothing
an_interrupted_run_damages_nothing

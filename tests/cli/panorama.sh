#!/usr/bin/env bash
# A panorama in linear light comes back as the same sky and the same sunlight, and replaces no input.
source "$(dirname "$0")/../support/cli.sh"
unset DISPLAY WAYLAND_DISPLAY
flags=(--quality low --weather none --time 15:30)

printf 'terrain: {color: white}\nsuns: [{name: sun, height: 40}]\n' >air.yaml
printf 'terrain: {color: white}\nsuns: []\nsky: {day: air.exr}\n' >back.yaml
"$SQUALL" render air.yaml "${flags[@]}" --panorama --size 256x128 --camera 0,2,0,77,20 -o air.exr
"$SQUALL" render back.yaml "${flags[@]}" --panorama --size 256x128 --camera 0,2,0 -o back.hdr
"$SQUALL" trace air.yaml --time 15:30 --seconds 0 | jq '.suns[0]' >sun.json
ffmpeg -v error -i air.exr -f rawvideo -pix_fmt gbrpf32le air.floats
convert back.hdr -set colorspace sRGB -depth 16 -endian LSB rgb:back.shorts

python3 - <<'END'
import array, json, math
W, H = 256, 128
air, back = array.array("f", open("air.floats", "rb").read()), array.array("H", open("back.shorts", "rb").read())
sun = json.load(open("sun.json"))
green = air[: W * H]
y, x = divmod(green.index(max(green)), W)
assert abs((x + 0.5) * 360 / W + 180 - 360 * (x >= W / 2) - sun["azimuth"]) < 1.5, (x, sun)
assert abs(90 - (y + 0.5) * 180 / H - sun["elevation"]) < 1.5, (y, sun)
light = sum(v * math.sin((i // W + 0.5) * math.pi / H) for i, v in enumerate(green) if v > 5) * 2 * math.pi / (W * H)
assert 0.7 < light < 1, light
for i in range(W * (H // 2 - 2)):
    near_sun = math.hypot(i % W - x, i // W - y) < 5
    assert near_sun or abs(back[3 * i + 1] / 65535 / min(green[i], 1) - 1) < 0.03, (divmod(i, W), green[i])
ground = W * (H - 10)
assert abs(back[3 * ground + 1] / 65535 / green[ground] - 1) < 0.35, (back[3 * ground + 1], green[ground])
END

expect_status 1 "$SQUALL" render back.yaml "${flags[@]}" --size 8x4 -o air.exr
expect_text err 'air.exr is read by this run'
ln -s air.yaml link.hdr
expect_status 1 "$SQUALL" render back.yaml --size 8x4 -o link.hdr
expect_text err 'is no Radiance picture'
expect_status 2 "$SQUALL" render air.yaml --panorama --fov 50 -o wide.png

for face in px nx py ny pz nz; do convert -size 4x4 xc:red "sky_$face.png"; done
echo 'sky: {day: sky_px.png}' >cube.yaml
expect_status 1 "$SQUALL" render cube.yaml --time 00:00 --size 8x4 -o sky_nz.png
expect_text err 'sky_nz.png is read by this run'
"$SQUALL" check cube.yaml
rm sky_ny.png
head -c 3000 back.hdr >cut.hdr
head -c 1000 air.floats >cut.r16
printf 'sky: {day: sky_px.png, stars: cut.hdr}\nterrain: {heightmap: cut.r16}\n' >bad.yaml
expect_status 1 "$SQUALL" check bad.yaml
cat out >>err
for cause in 'sky_ny.png is missing' 'cut short' '1000 bytes make no heightmap'; do expect_text err "$cause"; done

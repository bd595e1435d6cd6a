#!/usr/bin/env bash
# What a newcomer types either works, or gets a message that says what to type.
source "$(dirname "$0")/../support/cli.sh"

# told STATUS YAML MESSAGE
told() {
    printf '%b\n' "$2" >typed.yaml
    expect_status "$1" "$SQUALL" check typed.yaml
    expect_text out "$3"
}

other_engines_words_lead_to_ours() {
    told 1 'kind: emitter\nlifetime: 2' 'did you mean "life"?'
    told 1 'kind: emitter\ngravity: 9.8' 'did you mean "acceleration"?'
    told 1 'lights: {radius: 4}' 'did you mean "range"?'
    told 1 'catch_planes: {rotation: [0, 30, 0]}' 'whose keys are name, position, size'
    told 1 'kind: emitter\nwobble: 1' 'parts, layer'
    told 1 'scenery: {mesh: cotage}' 'did you mean "cottage"?'
    told 1 'start: [0, 2, 0]' 'as in {position: ...}'
}

a_misspelt_name_leads_to_a_file_beside_the_zone() {
    mkdir weather meshes
    echo 'clouds: 1' >weather/drizzle.yaml
    touch meshes/tractor.obj
    told 1 'weather: {chances: {drizle: 25}}' 'did you mean "drizzle"?'
    told 1 'scenery: {mesh: tracter}' 'did you mean "tractor"?'
}

a_line_out_of_place_is_told_where_to_go() {
    local item='this item is outside any list; move it up' list='scenery:\n  - {mesh: oak}'
    told 1 "$list\nfog: {far: 90}\n  - {mesh: well}" "4:3: error: $item"
    told 1 "$list\nfog:\n  far: 90\n  - {mesh: well}" "5:3: error: $item"
    told 1 "$list\nname: Farm\n  - {mesh: well}" "4:3: error: $item"
    told 1 "$list\n - {mesh: well}" "3:2: error: $item"
    told 1 "$list\n fog: {far: 90}" '3:2: error: an indent of 1 puts this key out of line'
    told 1 'scenery:\n  - mesh: oak\n   scale: 2' '3:4: error: an indent of 3'
    told 1 'name: Farm\n fog: {far: 90}' 'line it up with the keys beside it'
    told 1 'scenery:\n  - name: oak: old' 'quote text that holds a colon'
}

keys_that_would_do_nothing_are_warned_of() {
    told 0 'portals: {zone: cave, to: cellar}' 'cave has no portal called "cellar"'
    told 0 'water: {position: [0, -0.5, 0]}' 'the terrain hides this water'
    told 0 'paths: {points: [[0, 0, 0], [9, 0, 0]], material: lane}' '1:51: warning: no terrain has a material named "lane"'
    told 0 'scatter: {mesh: pebble, area: {radius: 9}, material: moss}' 'so nothing grows'
    told 0 'terrain: none\nscatter: pebble' 'this zone has none'
    told 0 'calendar: {months: {profile: winter}}' 'with no climate'
}

a_colour_table_from_powershell_is_read() {
    printf 'TITLE "Café"\r\nLUT_1D_SIZE 2\r\n0 0 0\r\n1 1 1\r\n' | iconv -f UTF-8 -t UTF-16 >wide.cube
    echo 'look: {lut: wide.cube}' >typed.yaml
    expect_status 0 "$SQUALL" check typed.yaml
}

a_missing_picture_hides_no_other_problem() {
    told 1 'sky: {day: nowhere.png}\nclock: {date: 2026-02-30}' 'there is no day 30'
    expect_text out 'there is no file "nowhere.png"'
    told 1 'sky: {day: nowhere.png}\nstart: {position: [0, -3, 0]}' 'underground'
}

only_a_region_around_it_excuses_a_start_underground() {
    told 0 'start: {position: [0, -3, 0]}\nregions: {position: [50, 0, 0], size: 9}' 'underground'
    printf 'start: {position: [0, -3, 0]}\nregions: {position: [0, -2, 0], size: 9}\n' >cavern.yaml
    expect_status 0 "$SQUALL" check cavern.yaml
    [[ ! -s out ]] || fail "a start in a cave is doubted: $(cat out)"
}

an_error_in_the_scene_has_its_line_and_caret() {
    told 1 'name: Wood\nscatter: [{mesh: barrel, density: 50}]' '    2 | scatter: [{mesh'
    [[ $(head -n 1 out) == 'typed.yaml:2:11: error: density'* ]] || fail "it says: $(cat out)"
    echo 'extends: typed.yaml' >heir.yaml
    expect_status 1 "$SQUALL" check --json heir.yaml
    expect_json out '.[0] | map([.file, .line, .column, .message[:7]]) == [["typed.yaml", 2, 11, "density"]]'
}

each_damaged_file_is_reported_once() {
    echo junk | tee one.glb two.glb junk.png junk.ogg >spark.png
    echo 'world:wait(1' >cut.lua
    echo '{kind: emitter, texture: spark.png}' >sparkler.yaml
    cat >damaged.yaml <<'END'
scenery:
  - {mesh: one.glb}
  - {mesh: two.glb}
  - {mesh: two.glb, texture: junk.png}
sounds: {sound: junk.ogg}
script: cut.lua
emitters: sparkler
END
    expect_status 1 "$SQUALL" check --json damaged.yaml
    expect_json out '.[0] | map("\(.file[:1])\(.line)") | sort == ["d2", "d3", "d4", "d5", "d6", "s1"]'
    expect_text out 'cut.lua:2:'
    echo 'error("never run")' >cut.lua
    echo 'script: cut.lua' >scripted.yaml
    expect_status 0 "$SQUALL" check scripted.yaml
}

shared_flags_reach_forecasts_and_tests() {
    local flags=(--time 03:00 --weather ./haze.yaml --intensity 2 --quality low --reduced-motion --mute)
    echo 'clouds: 1' >haze.yaml
    expect_status 0 "$SQUALL" forecast --hours 1 --format json "${flags[@]}"
    expect_json out '.[0] | .weather == "haze" and .intensity == 2 and .clock.hour == 3'
    mkdir suite
    cat >suite/flags.lua <<'END'
test("flags", function()
  local state = squall.load():state()
  expect({ state.weather, state.intensity, state.clock.hour }):to_equal({ "haze", 2, 3 })
  expect(squall.load(nil, { time = "05:00" }):state().clock.hour):to_equal(5)
end)
END
    expect_status 0 "$SQUALL" test suite "${flags[@]}"
    expect_status 2 "$SQUALL" check haze.yaml --date 2026-01-01
    expect_text err '--date does not apply'
}

check_takes_folders() {
    mkdir -p tree/deep tree/.hidden bare
    echo 'name: Fine' >tree/fine.yaml
    echo 'fog: {far: soon}' | tee tree/.hidden/old.yaml tree/notes.txt >tree/deep/bad.YML
    expect_status 1 "$SQUALL" check tree
    expect_text out 'tree/deep/bad.YML:1:12: error'
    expect_text err 'checked 2 files: 1 with errors'
    expect_status 1 "$SQUALL" check bare
}

a_script_under_the_wrong_command_is_told_so() {
    echo 'test("nothing", function() end)' >tests.lua
    echo 'world:wait(1)' >story.lua
    echo 'name: Empty' >empty.yaml
    expect_status 1 "$SQUALL" trace empty.yaml --script tests.lua
    expect_text err 'squall test'
    expect_status 1 "$SQUALL" test story.lua
    expect_text out 'squall.load'
}

a_new_test_is_about_the_emitter_beside_it() {
    "$SQUALL" new emitter 'my "puff"'
    "$SQUALL" new test 'my "puff"'
    expect_status 0 "$SQUALL" test 'my "puff".lua'
    echo 'rate: 0' >'my "puff".yaml'
    expect_status 1 "$SQUALL" test 'my "puff".lua'
    expect_text out 'expected above 0, but got 0'
}

a_picture_that_a_mesh_names_must_be_there_and_whole() {
    printf 'newmtl face\nmap_Kd face.png\n' >sign.mtl
    printf 'mtllib sign.mtl\nusemtl face\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n' >sign.obj
    told 1 'scenery: {mesh: sign.obj}' ':1:17: error: sign.obj: cannot find the texture "face.png"'
    echo damaged >face.png
    told 1 'scenery: {mesh: sign.obj}' ':1:17: error: face.png'
    convert -size 2x2 xc:red face.png
    echo 'scenery: {mesh: sign.obj}' >sign.yaml
    expect_status 0 "$SQUALL" check sign.yaml
}

a_model_in_other_units_is_pointed_out() {
    printf 'v -400 -400 -400\nv 400 400 -400\nv 0 0 400\nf 1 2 3\n' >millimetres.obj
    told 0 'scenery: {mesh: millimetres.obj}' 'is 800 m across'
    echo 'scenery: {mesh: millimetres.obj, scale: 1}' >meant.yaml
    expect_status 0 "$SQUALL" check meant.yaml
    [[ ! -s out ]] || fail "a scale that was written is doubted: $(cat out)"
}

an_extension_that_is_passed_over_is_named_once() {
    jq -n '{asset: {version: "2.0"}, extensionsUsed: ["KHR_materials_sheen", "KHR_materials_unlit"],
        nodes: [{mesh: 0}], meshes: [{primitives: [{attributes: {POSITION: 0}}]}],
        accessors: [{componentType: 5126, count: 3, type: "VEC3"}]}' >velvet.gltf
    told 0 'scenery: [velvet, {mesh: velvet, scale: 2}]' 'velvet.gltf uses KHR_materials_sheen, which'
    (($(cat out err | grep -c KHR_) == 1)) || fail "it is named more than once: $(cat out err)"
    told 1 'scenery: {mesh: windmill, animation: spin}' 'no animation "spin"; it has "turn"'
}

an_extension_that_is_passed_over_is_named_once
a_picture_that_a_mesh_names_must_be_there_and_whole
other_engines_words_lead_to_ours
a_misspelt_name_leads_to_a_file_beside_the_zone
a_line_out_of_place_is_told_where_to_go
check_takes_folders
a_script_under_the_wrong_command_is_told_so
a_new_test_is_about_the_emitter_beside_it
a_model_in_other_units_is_pointed_out
keys_that_would_do_nothing_are_warned_of
a_missing_picture_hides_no_other_problem
only_a_region_around_it_excuses_a_start_underground
an_error_in_the_scene_has_its_line_and_caret
each_damaged_file_is_reported_once
shared_flags_reach_forecasts_and_tests
a_colour_table_from_powershell_is_read

#!/usr/bin/env bash
# squall test: how it finds tests, reports them, and stops those that run away.
source "$(dirname "$0")/../support/cli.sh"

a_failure_gives_expected_actual_line_seed_and_traceback() {
    cat >fails.lua <<'END'
local function check(world)
  expect(world:count()):to_equal(3)
end
test("fails", function()
  check(squall.load({ seed = 42 }))
end)
test("still runs", function() end)
test("is skipped", function() skip("no time") end)
END
    expect_status 1 "$SQUALL" test fails.lua
    diff - out <<'END' || fail "the report differs"
TAP version 13
not ok 1 - fails.lua: fails
  ---
  message: "expected 3, but got 0"
  expected: "3"
  actual: "0"
  at: "fails.lua:2"
  seed: 42
  traceback:
    - "fails.lua:2 in check"
    - "fails.lua:5 in the function from line 4"
  ...
ok 2 - fails.lua: still runs
ok 3 - fails.lua: is skipped # SKIP no time
1..3
# 1 passed, 1 failed, 1 skipped
END
    expect_status 0 "$SQUALL" test fails.lua --filter STILL
    expect_text out "1..1"
}

runaways_fail_at_their_line_and_the_next_test_runs() {
    cat >runaway.lua <<'END'
test("loop", function() while true do pcall(function() while true do end end) end end)
test("memory", function() local all = {} while true do all[#all + 1] = ("x"):rep(999):rep(9999) end end)
test("recursion", function() local function deeper() return 1 + deeper() end deeper() end)
test("fine", function() end)
END
    expect_status 1 "$SQUALL" test runaway.lua
    for text in "100 million instructions" "limit is 256 MB" "stack overflow" 'at: "runaway.lua:'{1,2,3} \
        "1 passed, 3 failed"; do
        expect_text out "$text"
    done
    echo 'test("waits", function() local world = squall.load() while true do world:wait(9) end end)' >waits.lua
    expect_status 1 "$SQUALL" test waits.lua --timeout 0.1
    expect_text out "time limit of 0.1 s"
    echo 'test("loads", function() for i = 1, 1000 do squall.load("village") end end)' >loads.lua
    expect_status 1 "$SQUALL" test loads.lua --timeout 0.1
    expect_text out "time limit of 0.1 s"
}

mistakes_that_would_pass_unseen_are_pointed_out() {
    cat >mistakes.lua <<'END'
test("bare", function() expect(1 == 2) end)
test("name", function() expect(squall.load(nil, { weather = "rain" }):count("rainn")):to_equal(0) end)
test("type", function() squall.load():on("lightening", error) end)
END
    expect_status 1 "$SQUALL" test mistakes.lua
    expect_text out "this expect has no check"
    expect_text out 'at: "mistakes.lua:1"'
    expect_text out 'no emitter is called \"rainn\"; did you mean \"rain\"?'
    expect_text out 'did you mean \"lightning\"?'
    expect_text out '0 passed, 3 failed'
}

names_in_files_near_the_script_count_before_they_are_used() {
    mkdir -p near/effects near/a/b
    echo '{kind: weather, pulses: [{name: quake, interval: 1}]}' >near/effects/tremor.yaml
    echo '{kind: emitter, name: dust}' >near/effects/puff.yaml
    echo '{kind: emitter, rate: 60}' >near/a/b/deep.yaml
    cat >near/early.lua <<'END'
test("early", function()
  local world = squall.load()
  local quakes = 0
  world:on("Quake", function() quakes = quakes + 1 end)
  for _, name in ipairs({ "dust", "puff", "effects/puff.yaml", "a/b/deep" }) do
    expect(world:count(name)):to_equal(0)
  end
  world:set_weather("effects/tremor.yaml", { seconds = 0 })
  world:spawn("a/b/deep")
  world:wait(2.5)
  expect(quakes):to_equal(2)
  expect(world:count("a/b/deep")):to_be_above(10)
end)
END
    expect_status 0 "$SQUALL" test near/early.lua
}

prove_reads_every_result() {
    cat >'a: b.lua' <<'END'
test("first \255", function() error("a: b\n...\n\"\\ \1\194") end)
test("second", function() expect({ a = "- x: y" }):to_equal(1) end)
test("third", function() error("") end)
test("last", function() end)
END
    expect_status 1 "$SQUALL" test 'a: b.lua'
    iconv -f utf-8 -t utf-8 out >report.tap || fail "the report is not UTF-8"
    perl -MTAP::Parser - <<'END' || fail "$(cat report.tap)"
my $parser = TAP::Parser->new({source => "report.tap"});
my @blocks;
while (my $line = $parser->next) { push @blocks, $line->data if $line->is_yaml }
exit !($parser->tests_run == 4 && $parser->failed == 3 && !$parser->parse_errors
    && $blocks[0]{message} =~ /^a: b\n\.\.\.\n"\\ \x01./ && $blocks[1]{traceback}[0] =~ /^a: b\.lua:2 in/);
END
}

folders_are_searched_in_order_and_each_test_starts_fresh() {
    mkdir -p suite/{inner,.hidden}
    echo 'for i = 1, 2 do test("b" .. i, function() assert(not touched) touched = true end) end' >suite/b.lua
    echo 'test("a", function() expect(require("../shared").value):to_equal(5) end)' >suite/inner/a.LUA
    echo 'return { value = 5 }' >suite/shared.lua
    ln -s .. suite/inner/back
    echo 'not Lua' | tee suite/notes.txt >suite/.hidden/c.lua
    expect_status 0 "$SQUALL" test suite
    [[ $(grep '^ok' out | sed 's/.*: //' | xargs) == "b1 b2 a" ]] || fail "$(cat out)"
}

no_test_a_missing_file_and_a_broken_one_are_failures() {
    mkdir empty
    expect_status 1 "$SQUALL" test empty
    expect_text err "no test was found"
    expect_status 1 "$SQUALL" test suite --filter nothing
    expect_status 1 "$SQUALL" test suite missing.lua
    expect_text out "missing.lua: No such file"
    local long=a-folder-whose-name-is-longer-than-lua-cares-to-print-in-its-own-messages
    mkdir $long
    printf 'test("a", function()\n  local = 1\nend)\n' >$long/broken.lua
    expect_status 1 "$SQUALL" test $long
    expect_text out "at: \"$long/broken.lua:2\""
    expect_status 2 "$SQUALL" test --junit suite/b.lua suite
}

files_from_windows_run_and_keep_their_line_numbers() {
    printf '\xef\xbb\xbftest("a", function()\r\n\r\n  error("here")\r\nend)\r\n' >windows.lua
    expect_status 1 "$SQUALL" test windows.lua
    expect_text out 'at: "windows.lua:3"'
    expect_text out 'message: "here"'
    iconv -f utf-8 -t utf-16 windows.lua >wide.lua
    expect_status 1 "$SQUALL" test wide.lua
    expect_text out "save the script as UTF-8"
}

the_seed_decides_math_random_and_worlds() {
    cat >chance.lua <<'END'
test("a", function()
  local world = squall.load()
  local emitter = world:spawn({ velocity_spread = 1 })
  world:wait(0.5)
  print(math.random(1000000))
  print(emitter:particles()[1].x)
end)
END
    for run in 5 05 6; do "$SQUALL" test chance.lua --seed $run 2>seed$run >/dev/null; done
    cmp seed5 seed05 || fail "one seed gave two results"
    [[ $(sort -u seed5 seed6 | wc -l) == 4 ]] || fail "two seeds gave the same result"
}

names_stay_text_in_tap_and_xml() {
    cat >names.lua <<'END'
test("a # TODO <b> & \"c\" %s é\nok 9 \1\255", function() error("]]> & <x>\n...") end)
END
    expect_status 1 "$SQUALL" test names.lua --junit results.xml
    expect_text out 'not ok 1 - names.lua: a \# TODO <b> & "c" %s é ok 9'
    python3 - <<'END' || fail "$(cat results.xml)"
import xml.etree.ElementTree as tree
suite = tree.parse("results.xml").find("testsuite")
assert (suite.get("tests"), suite.get("failures")) == ("1", "1")
assert suite[0].get("name") == 'a # TODO <b> & "c" %s é\nok 9 \ufffd\ufffd'
assert suite[0][0].get("message") == "]]> & <x>\n..."
END
}

a_picture_is_stored_matched_and_told_from_another() {
    cat >picture.lua <<'END'
test("glow", function()
  local world = squall.load({ start = { position = { 0, 1, 4 } } })
  world:spawn({ bursts = { 1 }, size = 2, color = require("color") }, { position = { 0, 1, 0 } })
  world:wait(0.2)
  local picture = world:snapshot("seen.png", { size = { 64, 36 } })
  expect({ picture:size() }):to_equal({ 64, 36 })
  expect(picture):to_match_picture("glow.png")
  local middle = picture:color({ min = { 31, 17 }, max = { 33, 19 } })
  expect(middle[1]):to_be_above(middle[3] + 0.2)
end)
END
    echo 'return "#ff0000"' >color.lua
    expect_status 1 "$SQUALL" test picture.lua
    expect_text out "--update accepts it"
    expect_status 0 "$SQUALL" test picture.lua --update
    cmp seen.png glow.png || fail "the stored picture is not the one that was taken"
    expect_status 0 "$SQUALL" test picture.lua
    cp glow.png before.png
    echo 'return "#00ff00"' >color.lua
    expect_status 1 "$SQUALL" test picture.lua --report page.html
    expect_text out "marked in glow.diff.png"
    for picture in glow.png glow.actual.png glow.diff.png; do
        expect_text page.html "base64,$(base64 -w0 "$picture")\""
    done
    cmp before.png glow.png || fail "a failure changed the stored picture"
    cmp seen.png glow.actual.png || fail "the new picture was not kept"
    [[ $(convert glow.diff.png -format '%[fx:p{32,18}.r] %[fx:p{1,1}.r<0.4]' info:) == "1 1" ]] ||
        fail "the difference is not marked where it is"
}

names_stay_text_on_the_page_which_replaces_no_other() {
    cat >markup.lua <<'END'
test("<script>a</script>", function() expect("<img src=x>"):to_equal("</dl>") end)
test("<a href=x>", function() skip("<i>") end)
END
    expect_status 1 "$SQUALL" test markup.lua --report markup.html
    expect_text markup.html '<h2>&#60;script&#62;a&#60;/script&#62;</h2>'
    ! grep -E '<(script|img|a|i)[ >]' markup.html || fail "a test's text became markup"
    expect_status 1 "$SQUALL" test markup.lua --report markup.html --filter script
    expect_text markup.html '0 passed, 1 failed, 0 skipped'
    echo '<!DOCTYPE html>' >index.html
    expect_status 1 "$SQUALL" test markup.lua --report index.html
    expect_text err 'index.html is no test report'
}

has_rounds() {
    (($(grep -c watching log) == $1))
}

watching_reruns_only_what_a_save_touches() {
    mkdir -p watched/{one,two}
    echo '{kind: emitter, rate: 10}' >watched/one/puff.yaml
    echo 'test("puffs", function()
      local world = squall.load() world:spawn("puff.yaml") world:wait(0.5)
      expect(world:count()):to_be_below(10) end)' >watched/one/puff.lua
    echo 'test("other", function() end)' >watched/two/other.lua
    "$SQUALL" test watched --watch --junit watched.xml >rounds 2>log &
    local viewer=$!
    await 'the first round' has_rounds 1
    sed -i 's/10/100/' watched/one/puff.yaml
    await 'the second' has_rounds 2
    expect_text watched.xml 'tests="2" failures="1"'
    echo 'test("new", function() end)' >new && mv new watched/new.lua
    await 'the third' has_rounds 3
    rm watched/one/puff.lua
    await 'the fourth' has_rounds 4
    kill "$viewer"
    expect_text log '0 of 2 tests fail'
    [[ $(sed -n 's/ [0-9].*:\( .*\)/\1/; /^ok\|^not ok/p' rounds | xargs) == 'ok puffs ok other not ok puffs ok new' ]] ||
        fail "it ran: $(cat rounds)"
}

a_failure_gives_expected_actual_line_seed_and_traceback
runaways_fail_at_their_line_and_the_next_test_runs
mistakes_that_would_pass_unseen_are_pointed_out
names_in_files_near_the_script_count_before_they_are_used
prove_reads_every_result
folders_are_searched_in_order_and_each_test_starts_fresh
no_test_a_missing_file_and_a_broken_one_are_failures
files_from_windows_run_and_keep_their_line_numbers
the_seed_decides_math_random_and_worlds
names_stay_text_in_tap_and_xml
a_picture_is_stored_matched_and_told_from_another
names_stay_text_on_the_page_which_replaces_no_other
watching_reruns_only_what_a_save_touches

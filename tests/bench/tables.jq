# Turns the results of compare.sh into Markdown. A row whose scene was not run is left out.
def figure: pow(10; 2 - (if . > 0 then log10 | floor else 0 end)) as $scale | (. * $scale | round) / $scale | tostring;
def row: "| " + join(" | ") + " |";
def table($title; $heads; rows): "### \($title)", "", ($heads | row), ($heads | map("---") | row), (rows | row), "";

def at_least($must; $goal): ["\($must)×", "\($goal)×", if . >= $goal then "goal" elif . >= $must then "must" else "**short**" end];
def at_most($must; $goal):
    ["≤ \($must)", if $goal then "≤ \($goal)" else "" end,
     if $goal and . <= $goal then "goal" elif . <= $must then "must" else "**short**" end];

# CPU time for 100,000 particles, since no two engines have just the same number alive.
def per_work(time): (.times | time.cpu_ms) * 100000 / .amounts.particles;
def step: per_work(.step);
def frame: .times.frame.cpu_ms;

def faster($work; $ours; $theirs; $must; $goal):
    ($theirs / $ours) | [$work, ($ours | figure), ($theirs | figure), "\(figure)× faster"] + at_least($must; $goal);
def over($work; $ours; $floor; $must; $goal):
    ($ours / $floor) | [$work, ($ours | figure), ($floor | figure), figure] + at_most($must; $goal);
def limited($work; $unit; $must; $goal): [$work, "\(figure) \($unit)"] + at_most($must; $goal);
def seconds(time): .times | time.wall_ms / 1000;
def growth($small; $large; amount): ($small | amount) as $from | ($large | amount) as $to
    | "\($from | figure) → \($to | figure) (\($to / $from | figure)×)";
def tenfold($work; $small; $large; opening; running; memory):
    [$work, growth($small; $large; .times | opening.cpu_ms), growth($small; $large; .times | running.cpu_ms),
     growth($small; $large; .amounts | memory)];

# Each scene keeps the round in which its main figure was least.
map(to_entries[]) | group_by(.key) | map(min_by(.value.times | (.frame // .step // .run).cpu_ms)) | from_entries
| [["The village", .village, .village_cold], ["The village in a storm", .storm, .storm_cold],
   ["A flight through cumulus", .flight, .flight_cold],
   (select(.plains) | ["Plains", .plains, .plains_cold])] as $walks
| table("Side by side"; ["Work", "Squall, ms", "Other, ms", "Ratio", "Must", "Goal", "Meets"];
    faster("Step 100,000 falling particles, against osgParticle"; .falling | step; .osg | step; 20; 50),
    faster("The same under 256 catch planes, against osgParticle's sinks"; .planes | step; .osg_planes | step; 700; 2000),
    faster("The same, against Irrlicht with no planes"; .planes | step; .irrlicht | step; 4; 10),
    over("With 256 catch planes, over none"; .planes | step; .falling | step; 1.2; 1.1),
    over("Under a vortex and an attractor, over no forces"; .forces | step; .falling | step; 3; null),
    over("The step, over reading and writing its arrays"; .falling | step; .arrays | step; 6; 2.5),
    faster("Step and draw 100,000 visible drops, against PrecipitationEffect";
           .drops | per_work(.frame); .osg_rain | per_work(.frame); 1.5; 2.5),
    over("A frame of the village in a storm, over one textured pass"; .storm | frame; .full_screen | frame; 12; 6),
    (select(.plains) | over("A frame of Plains, likewise"; .plains | frame; .full_screen | frame; 12; 6))),

  table("Steps"; ["Work", "CPU time", "Must", "Goal", "Meets"];
    (.stormy.times.step.cpu_ms | limited("A tick of `stormy` at intensity 10"; "ms"; 4; 0.5)),
    (.stormy_village.times.step.cpu_ms | limited("The same in the village"; "ms"; 4; 0.5)),
    (.falling_tenfold.times.step.cpu_ms | limited("A tick of a million particles"; "ms"; 5; null)),
    (.century.times.run.cpu_ms / 1000 | limited("`squall forecast village --years 100`"; "s"; 2; null))),

  table("In a window, at low quality"; ["By the clock"] + ($walks | map(.[0]));
    ["Frames a second, at 640×360"] + ($walks | map(.[1].amounts.frames_per_second | figure)),
    ["The same with the viewer's pacing (and the share of that width)"]
    + ($walks | map(.[1].amounts | "\(.paced_frame_rate | figure) (\(.paced_width_percent | round)%)")),
    ["First frame, s"] + ($walks | map(.[1] | seconds(.first_frame) | figure)),
    ["The same with a cold shader cache"] + ($walks | map(.[2] | seconds(.first_frame) | figure)),
    ["Peak memory, MB"] + ($walks | map(.[1].amounts.peak_mb | figure)),
    ["The same with a cold shader cache"] + ($walks | map(.[2].amounts.peak_mb | figure)),
    ["Reload after an edit to the sky, weather or lights, s"] + ($walks | map(.[1] | seconds(.reload) | figure)),
    ["To a picture, not counting its decoding, s"] + ($walks | map(.[1] | seconds(.reload_picture) | figure)),
    ["To scenery, s"] + ($walks | map(.[1] | seconds(.reload_scenery) | figure)),
    ["To a mesh, not counting its reading, s"] + ($walks | map(.[1] | seconds(.reload_mesh) | figure)),
    ["To terrain, s"] + ($walks | map(.[1] | seconds(.reload_terrain) | figure))),

  table("Passes of those frames"; ["CPU ms (timer query ms)"] + ($walks | map(.[0]));
    (.storm.passes | keys_unsorted[]) as $pass
    | [$pass] + ($walks | map(.[1].passes[$pass] | "\(.cpu_ms * 10 | round / 10) (\(.gl_ms * 10 | round / 10))"))),

  table("A still"; ["By the clock", "Warm shader cache", "Cold"];
    ["`squall render village`: 1280×720 at high, s", (.render, .render_cold | seconds(.run) | figure)]),

  table("Ten times as much"; ["Of", "Opening, CPU ms", "A tick or a frame, CPU ms", "Memory, MB"];
    tenfold("Particles, from 100,000"; .falling; .falling_tenfold; .open; .step; .heap_mb),
    tenfold("Catch planes, from 256"; .planes; .planes_tenfold; .open; .step; .heap_mb),
    tenfold("Emitters, from 100"; .emitters; .emitters_tenfold; .open; .step; .heap_mb),
    tenfold("Scenery out of view, and its file, from 1,000 items"; .scenery; .scenery_tenfold; .first_frame; .frame; .peak_mb))

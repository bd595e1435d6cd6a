# Turns the results of compare.sh into the table of docs/performance.md.
def figure: pow(10; 2 - (if . > 0 then log10 | floor else 0 end)) as $scale | (. * $scale | round) / $scale | tostring;
def row: "| " + join(" | ") + " |";

# CPU time for 100,000 particles, since no two engines have just the same number alive.
def per_work(time): (.times | time.cpu_ms) * 100000 / .amounts.particles;
def step: per_work(.step);
def step_by_clock: .times.step.wall_ms * 100000 / .amounts.particles;
def tick: .times.step.cpu_ms;
def frame: .times.frame.cpu_ms;
def first_frame: .times.first_frame.wall_ms;

def verdict($target; $met): if $met then $target else "\($target), **short**" end;
def faster($work; $ours; $theirs): [$work, "\($ours | figure) ms", "\($theirs | figure) ms", "\($theirs / $ours | figure)× faster", ""];
def faster($work; $ours; $theirs; $target): faster($work; $ours; $theirs)
    | .[4] = verdict("\($target)×"; $theirs / $ours >= $target);
def over($work; $ours; $floor; $target): ($ours / $floor)
    | [$work, "\($ours | figure) ms", "\($floor | figure) ms", figure, verdict("≤ \($target)"; . <= $target)];
def keeps_up($work; $ours; $village): [$ours, $village | .amounts.frames_per_second] as [$rate, $usual] | ($rate / $usual)
    | [$work, "\($rate | figure) fps", "\($usual | figure) fps", figure, verdict("≥ 0.7"; . >= 0.7)];
def at_most($work; $unit; $target): [$work, "\(figure) \($unit)", "", "", verdict("≤ \($target)"; . <= $target)];
def plain($work; $unit): [$work, "\(figure) \($unit)", "", "", ""];

def quickest_start($scene): map(.[$scene] // empty) | min_by(first_frame);

quickest_start("village_cold") as $cold | quickest_start("village") as $warm
# Each scene keeps the round in which its main figure was least.
| map(to_entries[]) | group_by(.key) | map(min_by(.value.times | (.frame // .step // .run) | .cpu_ms // .wall_ms)) | from_entries
| ["Work", "Squall", "Other", "Ratio", "Target"], ["---", "---", "---", "---", "---"],
  faster("Step 100,000 falling particles, against osgParticle"; .falling | step; .osg | step; 45),
  faster("The same, against three.quarks"; .falling | step_by_clock; .quarks | step_by_clock),
  faster("The same as WebAssembly, both under Node"; .falling_web | step_by_clock; .quarks | step_by_clock),
  faster("Step them under 256 catch planes, against osgParticle's sinks"; .planes | step; .osg_planes | step; 700),
  faster("The same, against Irrlicht with no planes"; .planes | step; .irrlicht | step; 6),
  over("With 256 catch planes, over none"; .planes | step; .falling | step; 1.3),
  over("Under a vortex and an attractor, over no forces"; .forces | step; .falling | step; 3),
  over("The step, over reading and writing its arrays"; .falling | step; .arrays | step; 6),
  over("A million particles, over 100,000"; .falling_tenfold | tick; .falling | tick; 12),
  faster("A million particles on two cores, against one, by the clock";
         .falling_tenfold_lent.times.step.wall_ms; .falling_tenfold.times.step.wall_ms; 1.6),
  faster("Step and draw 100,000 visible drops, against PrecipitationEffect";
         .drops | per_work(.frame); .osg_rain | per_work(.frame); 2.5),
  over("A frame of the village in a storm, over one textured pass"; .storm | frame; .full_screen | frame; 10),
  (select(.plains) | over("A frame of Plains, likewise"; .plains | frame; .full_screen | frame; 12)),
  ((.storm_medium | frame) as $medium | (.storm | frame) as $low
   | ["The village in a storm at `medium`, over `low`", "\($medium | figure) ms", "\($low | figure) ms", ($medium / $low | figure), ""]),
  over("A frame with 10,000 scenery items out of view, over 1,000"; .scenery_tenfold | frame; .scenery | frame; 1.5),
  over("The village's first frame with a cold shader cache, over a warm one";
       $cold | first_frame; $warm | first_frame; 2),
  ($cold.times.last_shader.wall_ms | plain("The cold start, until particles, the pond and all else are compiled"; "ms")),
  (.village.amounts.peak_mb | at_most("Peak memory in the village"; "MB"; 300)),
  (.stormy_village | tick | at_most("A tick of `stormy` at intensity 10 in the village"; "ms"; 4)),
  (.stormy.times.thousand_samples.cpu_ms | at_most("One `sample` in that weather, in the open"; "µs"; 2)),
  (.traffic.times.move.cpu_ms | at_most("Moving 100 covers"; "ms"; 0.2)),
  (.century.times.run.cpu_ms / 1000 | at_most("`squall forecast village --years 100`"; "s"; 2)),
  (.village.amounts.frames_per_second | plain("A walk through the village"; "fps")),
  (.storm.amounts.frames_per_second | plain("The same in a storm"; "fps")),
  keeps_up("A walk in the highlands, over one in the village"; .highlands; .village),
  keeps_up("A walk among 5,000 cottages, likewise"; .city; .village),
  (.flight.amounts.frames_per_second | plain("A flight through cumulus"; "fps")),
  (.village.times.reload.wall_ms | plain("Reloading the village after an edit to its sky, weather or lights"; "ms")),
  (.village.times.reload_terrain.wall_ms | plain("The same after one to its terrain"; "ms")),
  (.render.times.run.wall_ms / 1000 | plain("`squall render village`: 1280×720 at `high`"; "s"))
| row

call-order = The exercise comes first, and then the program or the class, as in: testat check asciishop AsciiShop.java
call-no-exercise = { $name }: there is no such file or folder; the bundled exercises are { $bundled }
call-folder-for-exercise = { $name } holds no exercise.toml, so it is no exercise. { call-order }
call-task-for-exercise = { $name } holds no exercise.toml, but this folder does. Leave the name out, or for one task of a sheet write --task { $name }
call-program-for-exercise = { $name } is a program, not an exercise. { call-order }
call-archive-for-exercise = { $name } is an archive that holds no exercise.toml, so it is no exercise. { call-order }
call-bundled-name = `{ $name }` is the bundled exercise; write ./{ $name } for the folder here
call-no-submission = { $name }: there is no such file or folder{ $nearest ->
    [none] { "" }
   *[other] ; the nearest is { $nearest }
}
call-no-case = { $exercise } has no case `{ $name }`; the nearest is `{ $nearest }`
call-hidden-case = `{ $name }` is a hidden case; `--show-hidden` replays it anyway
call-rule-replayed = `{ $name }` is a source rule, so there is nothing to replay
call-too-many-points = --min-points asks for { $needed }, and there are only { $max }

notice-no-sandbox = no sandbox works on this computer, so the program runs with limits only; run only code that you trust
notice-seed = --seed { $seed } repeats this run
notice-typing = the program is running; type its input, and end that with { $system ->
    [windows] Ctrl-Z and Enter
   *[other] Ctrl-D
}
notice-handouts = `testat pack NAME --out FOLDER` gives you an exercise's handout and helper files
call-no-bundle = There is no exercise.toml in this folder. Go into the folder that your course's zip has unpacked to, or name the exercise. { call-order }
call-bundle-above = The exercise is further up. Go there with `cd { $folder }`, and try again.
call-several-cases = `{ $name }` fits several cases, so name one of them: { $cases }
notice-arguments = the case gives the program these arguments:
notice-input-file = the case gives the program this file { $file }:
notice-written-file = the program wrote this file { $file }:
notice-bundle = checking the files in { $name }
list-hidden = hidden
list-bonus = bonus
list-by-hand = given by a tutor
list-total = { $points } { $plural ->
    [1] point
   *[other] points
} in all

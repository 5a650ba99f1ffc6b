finding-task-missing = this task was not handed in; testat looked for { $expected }
finding-task-unclear = testat looked for { $expected }, and did not find this task there; if it is in { $files }, rename or move that file
finding-choice-missing = the tutor chose { $path } for grading, and the upload has no source of that name
note-best-attempt = of { $count } attempts the best counts; this is attempt { $number }
note-chosen = a tutor chose { $paths } for grading
note-attempt-outdated = another upload ({ $version }) has to be graded again, as the exercise has changed since
note-group-override = { $group } was marked by hand{ $points ->
    [none] {""}
   *[other] {" "}with { $points }
}. { $reason }
note-conflict = tutors still have to agree on { $part ->
    [none] the total
   *[other] { $part }
}
call-no-task = there is no task `{ $name }`; the tasks are { $tasks }
call-which-task = { $exercise } is a sheet; name one of its tasks with --task: { $tasks }
call-no-sheet = { $exercise } is a single exercise, and has no tasks

report-copies = The same program
report-copies-key = These are equal apart from comments, layout and names. That changes no mark, and does not say how it came about. Only the course's own files are left out. Up to { $most } of a group are shown side by side.
report-copies-many = Widely shared ({ $count }):
report-copies-short = Very short:
report-compare = Side by side

total-title = Totals
total-facts = For tutors only. A question mark is a mark that is still open, and a dash a sheet that the person is not in. A failed sheet is shaded, and one that is left out is struck through. "So far" has the points that are certain.
total-result = Result
total-so-far = So far
total-failed = Failed
total-rule = The rule
total-rule-none = No rule was given, so nobody is in or out.
total-rule-share = To be in, a person needs at least { $percent }% of the points.
total-rule-points = To be in, a person needs at least { $points } points.
total-rule-failed = To be in, a person may fail { $most ->
    [0] no sheet
    [1] at most 1 sheet
   *[other] at most { $most } sheets
}.
total-rule-dropped = Each person's { $count ->
    [1] worst sheet is
   *[other] { $count } worst sheets are
} left out of their points and their maximum. Such a sheet still counts as failed.
total-rule-bonus = The points of { $sheets } are a bonus, and no part of the maximum.
total-rule-sheets = A sheet counts as failed below its pass mark. That is { $marks }.
total-pass-mark = { $points } points for { $sheets }
total-why-enough = Has { $final ->
    [true] {""}
   *[false] at least{" "}
}{ $points } points, and needs { $needed }.
total-why-short = { $final ->
    [true] Has only
   *[false] Can reach at most
} { $points } points, and needs { $needed }.
total-why-so-far = Has { $points } points so far.
total-why-failed = Failed { $count ->
    [0] no sheet
   *[other] { $count } ({ $sheets })
}{ $kept ->
    [true] , and may fail { $most } in all
    [false] , but may fail only { $most }
   *[none] {" "}so far, and may fail { $most } in all
}.
total-why-open = Still open: { $sheets }.
total-why-unjoined = Still open: { $sheets }, where another row may be this person.
total-yes = In
total-no = Out
total-open = Open

finding-suspect = a person has to look at this, as { $why ->
    [reference-fails] the exercise's own reference fails this case too
    [nobody-passes] nobody passes this case, several programs fail it alike, and no reference shows that it is right
   *[not-installed] the program needs a library that is not installed, and the course may allow it
}: { $failure }
note-days-unknown = the platform calls this late, and it is not known yet by how many days
note-rule-of-task = a task has a rule `marks.{ $key }` that could change this mark, and the sheet has none; set it in the sheet's own [marks]
note-unopened = testat can't open what was handed in, and it may hold a program
finding-not-judged = this upload has not been judged since the exercise or the choice of files changed
note-comments-outdated = line comments were written for another version of the submission, so a person has to look again
note-version-missing = a tutor's decision does not say which version of the submission it is about, so a person has to look again
note-choice-outdated = the files to grade were chosen in another version of the submission, so a person has to look again
note-time-unknown = lateness costs points, and it is not known yet when this was handed in
note-order-unclear = it is unclear whether attempt { $other } came after this one
note-not-regraded = this was graded with an earlier version of the exercise
finding-task-left-out = the late upload lacks this task, and an earlier upload had it; a person has to decide what counts

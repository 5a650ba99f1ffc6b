note-free-days-unknown = this is late, and it is not known yet how many free days count for it
note-free-days = Free late days: { $used ->
    [none] up to { $most }
   *[other] { $used }
} used for this sheet, and { $left ->
    [none] it is not known yet how many are
   *[other] { $left }
} left after it.{ $is_shared ->
    [true] {" "}That is for the group, which has only the days that each member has. You may have more.
   *[other] {""}
}
note-extra-days = The deadline was moved by { $days } { $days ->
    [1] day
   *[other] days
}.
note-commit = graded at the commit { $hash }{ $time ->
    [none] {""}
   *[other] {" "}of { $time }
}
note-team-repositories = the members of this team have different repositories; withdraw the attempts that are not the team's work
note-commit-absent = the commit is dated before the deadline, but it had not been pushed yet at { $time }
feedback-excused = This sheet is excused. It counts neither for your points nor for your maximum.

total-rule-excused = An excused sheet is left out of a person's points and their maximum. What they need is lowered in proportion.
total-rule-free-days = Each person has { $count } free late { $count ->
    [1] day
   *[other] days
}. They are spent in the order of the deadlines, where they gain points.
total-why-needs = Still needs at least { $points } of the { $possible } points that are open or not yet due.
total-why-not-due = Not yet due: { $sheets }.
total-why-maybe-excused = Still open: { $sheets }. Canvas has excused this person from something, and it is unclear from what.
total-why-all-excused = Is excused from every sheet, so no rule decides.
total-free-days-left = Free late days left: { $count }.
total-excused = excused
total-not-due = not yet due
total-absent = not on this sheet's list
total-dropped = left out as one of the worst
total-is-failed = failed
total-nothing = nothing handed in
total-days-late = { $days } { $days ->
    [1] day
   *[other] days
} late
total-free-days = { $days } free { $days ->
    [1] day
   *[other] days
} used
total-extra-days = { $days } extra { $days ->
    [1] day
   *[other] days
}
total-penalty = { $points } for lateness
total-shared-days = the group had only the free days that all its members had

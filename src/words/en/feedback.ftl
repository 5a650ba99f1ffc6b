verdict-passed = Passed
verdict-wrong-output = Wrong output
verdict-runtime-error = Error while running
verdict-timeout = Took too long
verdict-memory-limit = Too much memory
verdict-output-limit = Too much output
verdict-compile-error = Does not compile
verdict-bad-submission = No program to check
verdict-rule-violation = Rule not kept
verdict-skipped = Not run
verdict-needs-review = For a tutor to decide
verdict-internal-error = Could not be checked

feedback-misfit = Missing or different in your code
feedback-wrong-result = Wrong result
feedback-waiting = Waits for input
feedback-names = { $names }{ $more ->
        [0] {""}
       *[other] {" "}and { $more } more
    }
feedback-also = Fails in the same way: { $names }
feedback-hint = Hint: { $hint }
feedback-replay = Replay:
feedback-hidden = Hidden cases (only their verdict is shown)
feedback-case-hidden = This case is hidden, so only its verdict is shown.
feedback-notes = Notes
feedback-points = { $points } of { $max } { $plural ->
        [1] point
       *[other] points
    }
feedback-cases = cases passed: { $passed } of { $cases }
feedback-total = { feedback-points } ({ feedback-cases })
feedback-total-open = No final mark yet: { feedback-points } so far ({ feedback-cases })
feedback-manual = From the tests: { feedback-points }{ $bonus ->
        [none] {""}
       *[other] , and a bonus of { $bonus }
    }. A tutor gives up to { $most } more for: { $names }.
feedback-bonus = { $name } (bonus)
feedback-by-tutor = { $name }, marked by a tutor
feedback-tests = Test cases
feedback-late = { $days ->
        [none] marked as late, counted as 1 day
        [1] 1 day
       *[other] { $days } days
    }
feedback-late-rule = { $time ->
        [none] {""}
       *[other] Handed in at { $time }{ $late ->
            [none] {""}
           *[other] , { $late } after the deadline
        }.{" "}
    }Each day that has begun costs { $points }{ $most ->
        [none] {""}
       *[other] , up to { $most } in all
    }.
feedback-all-or-nothing = { $group } only gives points if all its cases pass. So the { $points } for those that passed are lost too.
feedback-by-hand = { $names } { $count ->
        [1] was marked by hand with { $points }.
       *[other] were marked by hand with { $points } in all.
    } { $reason }
feedback-not-below-zero = Deductions stop at 0 points.
feedback-given = { $points } given, less:
feedback-deduction = −{ $points } at { $place }: { $text }
feedback-outcome = { $passed ->
        [true] The pass mark is reached.
       *[false] The pass mark is not reached.
    }

listing-input = Input
listing-arguments = Command-line arguments
listing-input-file = Input file { $file }
listing-expected = Expected output
listing-output = Your output
listing-output-so-far = Your output, until the program was stopped
listing-transcript = What happened (> marks the input)
listing-calls = What was called (> marks the code)
listing-trace = Where it was thrown
listing-stderr = Your error output (stderr)
listing-compiler = What the compiler said
listing-spaces = (· is a space)
listing-nothing = (nothing)
listing-ends = (it ends here)
listing-first-error-first = Fix the first error first: the others may only follow from it.
listing-omitted = … { $lines } more { $lines ->
        [1] line
       *[other] lines
    }

page-cases = All cases
page-by-hand = Marked by hand
page-hidden = hidden
page-files = Files
page-no-mark = No final mark yet
page-pass-mark = It takes { $points } to pass.
page-why = How your mark comes about
page-total = Total
page-still-open = A question mark means that a tutor still has to decide. It is not a zero.
page-mend = What to mend first
page-waiting = A tutor will look at this
page-settled = A tutor has looked at this
page-bonus = Bonus
page-bonus-key = Bonus points come on top. You can reach full marks without them.
page-code = Your code
page-comments = A tutor wrote { $count ->
        [1] a comment on your code. You find it
       *[other] { $count } comments on your code. You find them
    } below.
page-cost = This cost you { $points } { $plural ->
        [1] point
       *[other] points
    }.
page-group-cost = It also cost the { $points } for the passed cases of { $group }, which only gives points if all pass.
page-bonus-cost = This would have given you { $points } more.
page-hidden-failed = { $count ->
        [1] A hidden case
       *[other] { $count } hidden cases
    } did not pass
page-hidden-open = { $count ->
        [1] A hidden case is
       *[other] { $count } hidden cases are
    } not decided yet
page-hidden-settled = { $count ->
        [1] A hidden case was
       *[other] { $count } hidden cases were
    } marked by hand
page-hidden-why = Your course keeps the input and the answer of a hidden case secret. Read the task again, and try inputs that it allows and that the visible cases lack.

watch-waiting = Save a file to check again. Ctrl-C ends.
watch-checking = Checking …
listing-callers = Called from
listing-file = Your { $file }
listing-expected-file = Expected in { $file }
listing-whole-input = (add --show-input to the replay command to get all of it)
feedback-more-notes = { $note } (and the same for { $more } more)
page-of-team = This is the upload that counts for your team { $team }.
page-not-first = You have handed in { $count } times. This page is about the upload that counts.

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
feedback-outcome = { $passed ->
        [true] The pass mark is reached.
       *[false] The pass mark is not reached.
    }

listing-input = Input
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

watch-waiting = Save a file to check again. Ctrl-C ends.
watch-checking = Checking …
listing-callers = Called from
listing-file = Your { $file }
listing-expected-file = Expected in { $file }
listing-whole-input = (add --show-input to the replay command to get all of it)
feedback-more-notes = { $note } (and the same for { $more } more)

printed-instead = { $actual ->
    [none] but the program printed nothing more
   *[other] got "{ $actual }"
}
finding-answer-lacks = step { $step }: expected "{ $text }", { printed-instead }
finding-answer-unmatched = step { $step }: expected text that fits the pattern { $pattern }, { printed-instead }
finding-answer-holds = step { $step }: the answer must not contain "{ $text }"
finding-ended-early = step { $step }: the program ended before it had read "{ $line }"
finding-text-unclear = a person has to look at this: the output has "{ $text }" only as a part of "{ $within }"; the exercise can rule out parts of words with `whole-words = true`, or count them with `false`
finding-text-in-prompt = a person has to look at this: the output has "{ $text }" only in a prompt, before the input is read
finding-text-in-echo = a person has to look at this: the output has "{ $text }" only where it repeats the input
finding-two-answers = a person has to look at this: beside "{ $text }", the output has the answer that other input should get
finding-relatively-close = a person has to look at this: { $actual } is close to { $expected } only if the tolerance is a share of the value; the exercise can say `absolute` or `relative`

finding-no-outcome = nothing in the output fits the pattern { $pattern } (testat run with { $replay })
finding-foreign-outcome = "{ $outcome }" is not one of the possible results (testat run with { $replay })
finding-too-many-outcomes = there are { $expected } possible results, but the program gave { $found } different ones
finding-uneven = the chances are not right, counted exactly: { $likeliest } has the chance { $likeliest_amount } instead of { $likeliest_due } (testat run with { $likeliest_replay }), and { $rarest_replay ->
    [none] { never-comes }
   *[other] { $rarest } has { $rarest_amount } instead of { $rarest_due } ({ $rarest_replay })
}
finding-uneven-sample = the chances are not right, by a statistical test: in { $runs } runs, { $likeliest } came { $likeliest_amount } times instead of about { $likeliest_due } (testat run with { $likeliest_replay }), and { $rarest_replay ->
    [none] { never-comes }
   *[other] { $rarest } came { $rarest_amount } times instead of about { $rarest_due } ({ $rarest_replay })
}
never-comes = { $rarest ->
    [none] some results never came
   *[other] { $rarest } never came
}
note-sampled = { $case } was decided by a statistical test of { $runs } runs, because not every sequence of draws could be tried

checker-reason = { $reason ->
    [none] { "" }
   *[other] : { $reason }
}
finding-checker-rejects = the answer is wrong{ checker-reason }
finding-partly-accepted = the answer earns { $percent } % of the points{ checker-reason }
finding-stalemate = the program waits for input while the judge waits for its answer; is a line missing, unfinished or not flushed?
note-judge-message = { $case }, from the checker for the tutor: { $text }

finding-out-of-time = a person has to look at this: the check needs many runs, and this program is too slow to finish them in { $seconds } s
finding-wrong-return = { $call } should return { $expected }, but returned { $actual }
finding-wrong-type = { $call } should return a value of the type { $expected }, but returned one of the type { $actual }
finding-wrong-text = { $call } should read "{ $expected }" as text, but reads "{ $actual }"
finding-not-thrown = { $call } should throw { $expected }, but { $actual ->
    [none] threw nothing
   *[other] threw { $actual }
}
finding-exited-in-call = your code ended the whole program; a function or method has to return to its caller, and not call exit
finding-function-missing = this case needs the function { $name }, which your code does not define, or not with the right types
finding-memory-fault = { $place ->
    [none] {""}
   *[other] { $place }:{" "}
}{ $fault ->
    [leak] memory leak: memory was allocated and never freed
    [use-after-free] use after free: memory was used after it had been freed
    [use-after-return] dangling pointer: a local variable was used after its function or block had ended
    [out-of-bounds] out of bounds: memory outside an array was used
    [double-free] double free: memory was freed twice
    [wrong-free] wrong free: this memory was not allocated, or not in the way that fits this `free` or `delete` (`new[]` needs `delete[]`)
    [overlap] overlapping copy: the source and the target share memory
    [uninitialised] a value was used before it had been set
   *[bad-pointer] bad pointer: it is null, or points to no valid memory
}{ $allocated ->
    [none] {""}
   *[other] ; it was allocated at { $allocated }
}{ $freed ->
    [none] {""}
   *[other] ; it was freed at { $freed }
}
finding-misfit = this case does not fit your code: { $error }
finding-assertion-failed = the test failed: { $error }
finding-sandbox-refused = a person has to look at this: the program failed, and it uses something that testat's sandbox refuses, such as the network or /tmp ({ $error })
finding-not-passed = the test was skipped or not run for your code, and only a test that passes earns points
finding-fails-among-hidden = the test passes by itself, but fails when the hidden tests run too; does your code keep something from one test to the next?
finding-unlisted-test = a person has to look at this: the test { $name } has failed, and it is not among the exercise's cases
you-have = { $near ->
    [none] { "" }
   *[other] ; you have { $near }
}
finding-class-missing = there is no class { $class }{ you-have }
finding-member-missing = { $class ->
    [none] your code
   *[other] { $class }
} { $lacks_body ->
    [true] declares { $wanted }, but has no body for it
   *[other] has no { $wanted }{ you-have }
}{ $others ->
    [none] { "" }
   *[other] ; it also lacks { $others }
}

finding-undecided = a person has to look at this: { $doubt ->
    [unrepeatable] the program's random numbers don't follow the seed, so its runs can't be compared
    [test-skipped] the test skipped itself, so it has no result
    [tampered] the tests ran with an assertion that the code had replaced
    [equals-everything] the code has objects that are equal to anything, so a test that compares them passes whatever they hold
    [runs-cut-short] the test ended before all its runs were made, so its share of the points is unknown
    [weight-unknown] the test has a weight that could not be read before it ran; the exercise needs a reference that works
    [among-hidden] something went wrong when the hidden tests ran too
    [imported-elsewhere] the code imports a module from a folder that is not on the tests' search path; write the import with its package, as the tests do
    [slow-test] the test passes, but takes longer than the default time limit; the exercise can set `limits` for its suite
    [talkative-test] the test passes, but the code prints more than the default limit; remove debugging output, or the exercise can set `limits` for its suite
    [no-code-needed] there is no source file, but the tests may not need one
    [type-unknown] the value is only right if its order or the types of its keys don't matter, and the exercise names neither a `type` nor a reference
    [near-zero] the value differs from the expected one by less than 1e-12, which may be a rounding error; the case can set a `tolerance`
    [look-alike] the output would be right, but the expected text has a character that only looks like a typed one, such as a curly quote
    [typed-input] the output is right if the expected one shows the typed input too; for such a sample run, the exercise can set `echo = true`
    [other-draws] the expected output is what the reference happens to draw, and this program may only draw its random numbers in another way
    [may-have-crashed] the exit code is the expected one, but the error output names a line of the program, so it may have crashed
    [nothing-expected] no case expects any output, so a program that does nothing passes too
    [other-number-type] the value is right, but the reference returns another type of number
    [other-compiler] clang does not compile the program, but gcc may: it has a function inside another, a declaration right after a label, or first values for an array whose length is a variable
    [memory-unchecked] the program's memory could not be checked on this computer, or not up to the program's end
    [other-language] this case is written for another programming language
    [waiting-guessed] something looked wrong, but testat can't see here when the program waits for input
   *[other] { game-doubt }
}

finding-line-differs = line { $line }: expected "{ $expected }", got "{ $actual }"
finding-word-differs = line { $line }: expected "{ $expected }", got "{ $actual }"
finding-no-output = expected "{ $expected }", but the program printed nothing
finding-output-ends-early = line { $line }: expected "{ $expected }", but the output ends before that
finding-extra-output = line { $line }: expected nothing more, got "{ $actual }"
finding-text-missing = the output must contain "{ $text }"
finding-text-forbidden = line { $line }: the output must not contain "{ $text }"
finding-pattern-missing = nothing in the output fits the pattern { $pattern }
finding-line-missing = the line "{ $expected }" is missing, or does not come often enough; the order is free
finding-line-extra = line { $line }: "{ $actual }" does not belong there, or comes too often
finding-stderr-missing = the error output (stderr) must contain "{ $text }"
finding-file-missing = the program must write the file { $file }, but there is none of that name in its working folder; open it by exactly this name
finding-file-differs = { $inner_kind ->
    [no-output] the file { $file } is empty
   *[other] in the file { $file }: { $difference }
}

output-matched = { $output_matched ->
    [true] the output matched, but then the program
   *[false] the program
}
finding-crashed = { output-matched } crashed: { $error }
finding-exit-code = { output-matched } ended with exit code { $actual } instead of { $expected }
finding-signalled = { output-matched } crashed: { $signal ->
    [4] illegal instruction
    [6] it aborted
    [8] arithmetic error, such as a division by zero
    [11] invalid memory access, such as an index out of range or endless recursion
   *[other] it was ended by a signal
} (signal { $signal })
finding-cpu-time = the program was still computing after { $seconds } s; does a loop never end?
finding-wall-time = the program had not ended after { $seconds } s, though it was not computing; does it sleep or wait for something?
finding-waits-for-input = the program waits for more input, but should have ended
finding-memory = the program needed more than { $limit } of memory; is an array too large, or does a list keep growing?
finding-too-much-output = the program printed more than { $limit }; does a loop that prints never end?
finding-scratch-full = the program wrote more than { $limit } to files
finding-too-many-processes = the program started more than { $limit } threads or processes

finding-compile-error = the program does not compile: { $error }
finding-compiler-limit = the compiler was stopped: { $limit ->
    [memory] it needed too much memory
    [output] it printed too many messages
    [scratch] it wrote too much to disk
    [tasks] it started too many processes
   *[cpu] it took too long
}
finding-no-source = there is no source file of your own ({ $expected }); found: { $found }
finding-source-not-text = { $file } is not a text file; hand in the source code, saved as plain text
finding-no-main = the program has no `main` to start in
finding-no-main-in-java = (one class needs `public static void main(String[] args)`)
finding-several-programs = it is not clear which program is meant: { $candidates }; hand in only one of them, or have a tutor choose one
finding-unsteady = with the same input, the program passes in some runs and fails in others; does it depend on the clock, on threads or on a variable that was never set, or is it close to the time limit?

finding-skipped-after-timeouts = not run after { $timeouts ->
    [1] a timeout
   *[other] { $timeouts } timeouts in a row
}
finding-internal = testat could not do its job, which costs no points: { $cause }

note-encoding = { $file } was read as { $encoding }
note-name-restored = { $file } was compiled as { $name }, the name that its class needs
note-package = the program is in the package { $package }
note-replaced = { $file } was replaced by the course's version
note-stood-in = there is no { $file } of your own, so the course's was used
note-left-out = { $file } is not part of the program, and was left out
note-other-main = the program should start in { $expected }, but starts in { $found }; rename it, as the task asks for that name
note-files-picked = of the files that were handed in, these were graded: { $files } ({ $why ->
    [files] the task expects files of these names
    [main] the task names this start
    [name] named like the task
    [part-of-name] the name has the task's name in it
    [folder] the folder is named for the task
    [number] numbered like the task
    [defines] they define what the tests use
    [chosen] chosen by a tutor
   *[only-task] the program and what it uses
})
finding-files-unread = the program might do better with { $files }, which testat has left out or could not read; a person has to look
finding-start-unclear = the program does better without { $file }, which it only finds if it is started in another folder; a person has to look
finding-order-unfixed = only the order of the output is wrong, and a HashMap, a HashSet or a folder's listing has another order on each computer; sort what you print
note-main-set-aside = { $file }:{ $line }: your `main` was not run, as the course's `main` calls your code
note-function-set-aside = { $file }:{ $line }: this function does not fit its declaration, so it counts as missing ({ $error })
note-functions-missing = a function that the program needs is missing; only the cases that reach it fail
note-program-guessed = going by its name, { $chosen } was taken for the program, and not { $others }
note-waiting-guessed = testat can't see here when a program waits for input, and took a short silence for waiting
note-adapted = { $file }:{ $line }: { $was } does not work on every computer, and was { $now ->
    [none] left out
   *[other] read as { $now }
}

diagnosis-no-output = Nothing was printed at all. Check that the program gets to the line that prints: a function or method has to be called, and a condition has to be true.
diagnosis-wrong-stream = The right text went to the error output (stderr). Print it to the normal output.
diagnosis-wrong-stream-in-java = That is System.out, not System.err.
diagnosis-printed-not-written = The right text went to the screen. Write it into the file.
diagnosis-letter-case = Only upper and lower case differ. Copy the text from the task exactly.
diagnosis-spacing = Only the spacing differs. Look for a missing or extra space, or a tab.
diagnosis-empty-lines = Only empty lines differ. Look for a line break that is missing or printed twice.
diagnosis-line-breaks = The text is right, but its lines break in other places. Check after which parts you print a line break.
diagnosis-final-line-break = Only the line break at the very end differs, and in this exercise it counts.
diagnosis-colour-codes = The output holds codes that colour or clear the terminal. Print plain text.
diagnosis-umlauts = Only umlauts differ. Write them as the task does, and save your file as UTF-8.
diagnosis-punctuation = Only punctuation differs. Compare full stops, commas, colons and the like with the task.
diagnosis-typo = This looks like a typo: you wrote "{ $actual }" for "{ $expected }".
diagnosis-printed-twice = The right text is printed more than once. Print it after the loop, or leave the loop once it is printed.
diagnosis-echoed-input = The program prints its input again. Print only what the task asks for.
diagnosis-prompt = The answer is right, but "{ $text }" counts as output too. Remove prompts and labels that the task does not ask for.
diagnosis-extra-line = The expected lines are all there, but so is "{ $text }". Don't print it here; lines for debugging can go to stderr.
diagnosis-extra-line-in-java = That is System.err.
diagnosis-extra-words = The answer is there, but with more words around it. Print only what the task asks for.
diagnosis-lines-swapped = The right lines are there, but in another order.
diagnosis-object-printed = Text such as [I@1b6d3586 appears when an array or object is printed as a whole. Print its elements one by one, or use Arrays.toString.
diagnosis-numbers-swapped = The right numbers are there, but in another order.
diagnosis-decimal-comma = The numbers are right, but their decimal separator is not: a comma and a point are mixed up.
diagnosis-decimal-comma-in-java = The Locale given to printf decides it.
diagnosis-decimal-places = The value is right, but not the number of decimal places. A format such as %.2f sets it.
diagnosis-integer-division = The part after the decimal point is lost. Dividing as whole numbers drops it.
diagnosis-integer-division-in-java = Make one of them a floating-point number first.
diagnosis-integer-division-in-c = { diagnosis-integer-division-in-java }
diagnosis-integer-division-in-cpp = { diagnosis-integer-division-in-java }
diagnosis-integer-division-in-python = Write / in place of //.
diagnosis-overflow = The result is too large for an int, and has overflowed. Calculate with a larger type, such as long.
diagnosis-off-by-one = A number is off by exactly one. Check where you start counting, whether the first and the last item count, and < against <=.

diagnosis-several-scanners = The program makes more than one Scanner or reader for System.in. That works while you type, but here the first one takes all the input and leaves none for the next. Make one, and use it everywhere.
diagnosis-closed-scanner = The program reads after a Scanner was closed. Closing one closes System.in for all, so close it only at the very end.
diagnosis-read-past-end = The program reads on after the input has ended. Before each read, check that there is more.
diagnosis-read-past-end-in-java = Use hasNextLine() or hasNext() for that.
diagnosis-read-past-end-in-python = Or loop with `for line in sys.stdin`.
diagnosis-leftover-line-break = After nextInt() or next(), the rest of that line is still unread, so the next nextLine() returns an empty text. Call nextLine() once more to skip it.
diagnosis-not-a-number = The program reads a number where the input has something else. Compare the input with what you read, and in which order.
diagnosis-arguments-for-input = The program looks for command-line arguments, but gets none. Its data comes on standard input, so read it with a Scanner.
diagnosis-input-for-arguments = The program reads input, but nothing is typed here. Its data comes as command-line arguments.
diagnosis-input-for-arguments-in-java = They are in args.
diagnosis-input-for-arguments-in-python = They are in sys.argv, from sys.argv[1] on.
diagnosis-index-out-of-range = An index lies outside its array, list or text. With n items, indexes go from 0 to n - 1, and an empty one has none.
diagnosis-null-value = The program uses a variable that holds nothing (null or None). Check where it gets its value; readLine(), for example, returns null at the end of the input.
diagnosis-text-and-number = This line mixes a text and a number. What you read is a text until int() or float() makes a number of it, and str() turns a number into a text.
diagnosis-format-mismatch = A format does not fit its value. %d takes a whole number, %f a double, and %s anything.
diagnosis-undefined-name = { $name ->
    [main] The program starts at main
   *[other] { $name } is used
}, but no file defines it. Check its spelling, and that the file with its definition is part of the submission.
diagnosis-not-opened-for-writing = The program has to make the file { $path }, but opens it for reading. Write open("{ $path }", "w").
diagnosis-division-by-zero = The program divides by zero. Check the divisor before using / or %.
diagnosis-endless-recursion = A function or method keeps calling itself. It needs a case in which it stops, and each call has to get closer to that case.
diagnosis-error-exit = Any exit code but 0 means "something went wrong". Let the program end normally, also after it has printed an error message.
diagnosis-printed-not-returned = Your function prints its result, but it has to hand it back. Write `return` in place of the print.
diagnosis-printed-not-returned-in-java = In its head, write the type of the result in place of `void`.
diagnosis-top-level-talk = Your file reads input or arguments, or ends the program, as soon as it is imported, so its functions can't be called. Put that part under `if __name__ == "__main__":`.

diagnosis-string-identity = Your code compares a String with == or !=, which asks whether two are the same object. To compare their text, use equals().
diagnosis-main-signature = Your main method is not declared as Java needs it. Write exactly: public static void main(String[] args)
diagnosis-missing-semicolon = A semicolon is missing, in this line or at the end of the one before.
diagnosis-missing-brace = The file ends too early: a { "{" } has no matching { "}" }. Indenting the code shows where.
diagnosis-missing-import = Java does not know { $class } yet. Add this at the top of the file: import { $package }.{ $class };
diagnosis-unknown-name = The name { $name } is not known here. Check its spelling, upper and lower case too, and that it is declared before this line and not inside another block.
diagnosis-unknown-class = { $name } is not known here. Check its spelling. If it is a class in another file, that file has to be part of the submission: check the whole folder, and not one file.
diagnosis-missing-parentheses = For a String, write length() with parentheses. Only an array has length without them.
diagnosis-typographic-quotes = The line holds curly quotes or a long dash, as text copied from a document often does. Type them again as plain " or -.
diagnosis-not-static = A static method such as main can only use what is static too. Add static to that method or variable, or use it through an object.
diagnosis-unassigned = The variable may have no value yet when this line runs. Give it one where you declare it.
diagnosis-indentation = The lines of one block must be indented alike. Don't mix tabs and spaces.
diagnosis-missing-line = Only line { $line } is missing: "{ $text }". All other lines are right.
diagnosis-look-alike = The two texts look alike, but one has the special character { $character }, as text from a word processor often does. If it is in the expected output, tell your tutor.
diagnosis-sample-run = Your output only lacks what the user types. The expected output seems to be a sample run, so tell your tutor: the case may need `echo = true`.
diagnosis-no-console = System.console() is null here, because the input does not come from a terminal. Read with new Scanner(System.in).
diagnosis-other-path = There is no file { $path } here. This case puts these files into the working folder: { $files }. Open them by exactly these names.
diagnosis-long-loop = The loop in this line was still running when the program was stopped. Check that each round brings it closer to its end, also when the input has ended. If it does, it is too slow.
diagnosis-bad-pointer = This line uses a pointer that is null, or has no valid address. Check where it gets its value; fopen and malloc can return NULL. A text in quotes can be read, but not changed.
diagnosis-used-after-free = This line uses or frees memory that has already been freed.
diagnosis-large-local-array = This function's local variables are too large for the stack. Make a large array static or global, or allocate it.
diagnosis-undefined-behaviour = This line does something that the language leaves undefined, so anything can happen: { $what }.
diagnosis-windows-only = { $name } exists only on Windows, and the program is graded on another system. Take it out, or use what the language itself offers.
here-version = { $here ->
    [none] an older one
   *[other] { $here }
}
diagnosis-newer-language = This line needs { $needs ->
    [none] a newer version of the language
   *[other] { $needs }
}, and it was checked with { here-version }. Write it the older way, and set your IDE to your course's version.
diagnosis-compact-main = A main method outside a class needs Java 25, and it was checked with { here-version }. Put it into a class, as public static void main(String[] args), and print with System.out.
diagnosis-declaration-in-for = In the C of this exercise (C90), a variable can't be declared inside for. Declare it at the start of the block, and write for (i = 0; …).
diagnosis-late-declaration = In the C of this exercise (C90), variables are declared at the start of a block. Move this declaration before the first statement.
diagnosis-line-comment = The C of this exercise (C90) has no // comments. Write /* … */.
diagnosis-variable-length-array = Here the size of an array has to be a constant. Use a #define, or allocate the array.
diagnosis-missing-return = This function promises a result, but can end without returning one. That may work on your computer by luck. Return a value on every path (0 in main), or declare it void.
diagnosis-unused = { $name } is never used, and in this exercise warnings count as errors. Remove it.
diagnosis-missing-include = { $name } is not known yet. Add this at the top of the file: #include <{ $header }>
diagnosis-undeclared-function = The function { $name } is not known at this line. Check its spelling, and define or declare it further up.
diagnosis-missing-address = scanf needs the address of a variable to store a value in. Put & before its name.
diagnosis-wrong-format = The format { $format } does not fit a value of type { $given }. An int takes %d, a long %ld, a char %c, a text %s, and a double %f in printf and %lf in scanf.
diagnosis-ignored-result = { $name } tells whether it has worked, and in this exercise that has to be checked. Use its result in an if.

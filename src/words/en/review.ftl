review-facts = You mark as { $tutor }{ $part ->
    [none] {""}
   *[other] , part { $part } of the class
}. Each change is saved in { $file }.
review-begin = Start marking
review-undo = Undo
review-save = Save
review-edit = Edit
review-remove = Remove
review-total = Total
review-reason = Reason
review-further = Other cases, and the total
review-keys = Enter save and go on · j k line · c comment · e edit · x remove · u undo · n p student · o next open
review-deducted = −{ $points } at lines
review-given = { $tutor }: { $amount }{ $outdated ->
    [true] {" "}for an earlier version
   *[false] {""}
} { $reason }
review-conflict = Conflict:
review-overrule = Mine counts
review-new-attempt = This is another attempt than the one that was marked. What becomes of the earlier decisions?
review-carry = Carry them over
review-drop = Drop them
review-old-comment = On an earlier version, at { $file }:{ $line }: { $text }

review-comment = Write a comment, or search those that there are
review-comment-keys = ↓ reuses one · Shift+Enter new line · Esc cancels
review-for-everyone = This changes it for everyone who has it.
review-deduct = Take off
review-criterion = Criterion
review-together = Give to all who are ticked
review-together-points = Points, or 50%

review-saved = Saved
review-undone = Undone
review-left = left to mark
review-nothing-to-undo = There is nothing to undo.
review-not-saved = Not saved. What you typed is still here.
review-no-server = `testat review` does not answer. Start it again, and open its new address.
review-bad-points = "{ $value }" is no number of points from 0 to { $max }.
review-no-text = The comment has no text.
review-too-long = The text has more than { $most } characters.
review-changed-meanwhile = This was changed elsewhere meanwhile. Look at it, and save again if you mean it.
review-resubmitted = The submission has changed since you opened it. Look at it again.

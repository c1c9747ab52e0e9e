thousands-mark = ,
decimal-mark = {"."}
time-format = %-d %b %Y, %H:%M UTC

to-start = Go to the start page
skip = Skip to the content
menu = Menu
language = Language
manual = Manual
manual-text = How Textport converts, keeps, shares and connects.

address = Address
cancel = Cancel
change = Change
close = Close
copy = Copy
delete = Delete
download = Download
expired = Expired
expires = Expires
more = Show more
more-actions = More actions
name = Name
open = Open
remove = Remove
save = Save
search = Search
since = Since
undo = Undo
done-saved = Saved.
done-removed = Removed.

## What scripts say

copied = Copied.
copy-failed = The browser did not allow copying. Select the text, or download it.
offline = The server did not answer. What you entered is still here, so try again.
uploading = Uploading…
working = Converting…
with-notes = This format could not hold everything:
draft-not-kept = The browser cannot keep this draft. Save before you leave.
drafts-erase-ask = This browser holds text that was typed in the editor and not saved. Signing out erases it.

## Refusals. Each brings its own English `$sentence`, so only other languages have `refusal-CODE` messages.

refused-title = That did not work

## What the reader of a link sees

date-format = %-d %B %Y
updated-on = Updated { $date }
shared-footer = Shared with Textport
save-copy = Save a copy
folder-documents = Documents in this folder
first-documents = The first { $n } documents
shared-format = { $format ->
    [pdf] PDF
    [docx] Word
    [html] Web page
    [epub] E-book
   *[md] Markdown
    }
link-locked = This link needs a password
link-password-hint = Whoever sent you the link can tell you.
link-password-wrong = That password is wrong. Try again.
link-unknown = The link may be mistyped, or its owner has stopped sharing.
link-expired = Ask whoever sent it for a new one.
unshown = { $code ->
    [not_found] Nothing is shared here
    [expired] This link has expired
    [not_a_reader] This is for someone else
   *[other] This cannot be shown
    }

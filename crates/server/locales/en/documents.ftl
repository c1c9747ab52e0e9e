## Converting

convert = Convert
convert-title = Any document, as clean Markdown
convert-text = And back again: to Word, PDF, HTML, Confluence, Jira or Slack.
convert-paste = Or paste text or a web address
drop-title = Drop files here, or choose them
drop-formats = Word, PDF, Excel, PowerPoint, OpenDocument, web pages, e-books, mail, CSV and Markdown
too-large = Up to { $size } can be converted at once. A larger export goes under Import.
merge-add = Merge with…
merge-order = The files, in their order
merge-up = Earlier
merge-down = Later
start-over = Start over
options = Options
option = { $name ->
    [hidden] Include hidden text, rows and slides
    [review] Show tracked changes and comments
   *[article] Only a web page’s article
    }
view = View
view-page = Page
save-in = Save in
save-to-library = Save
sign-in-to-save = Sign in to save
rich-text = Rich text
format = { $format ->
    [docx] Word
    [pdf] PDF
    [html] HTML
    [epub] EPUB
    [confluence] Confluence
    [jira] Jira wiki markup
    [adf] Atlassian JSON (ADF)
    [slack] Slack message
    [slack-blocks] Slack blocks (JSON)
    [txt] Plain text
   *[md] Markdown
    }
receipt = Receipt
receipt-clean = Nothing was dropped, hidden or guessed.
receipt-notes = { $count ->
    [one] One note on the conversion
   *[other] { $n } notes on the conversion
    }
note-kind = { $kind ->
    [dropped] Dropped
    [hidden] Hidden
    [guessed] Guessed
   *[approximated] Approximated
    }

## Reading and editing

words = { $count ->
    [one] 1 word
   *[other] { $n } words
    }
original = Download the original
pictures-remote = { $count ->
    [one] One picture is on another site.
   *[other] { $n } pictures are on other sites.
    }
pictures-fetch = Fetch and keep
pictures-unreachable = No picture could be fetched. Their addresses must be public and need no sign-in.
done-pictures = { $count ->
    [0] The pictures are now part of the document.
    [one] One picture could not be fetched. The others are now part of the document.
   *[other] { $n } pictures could not be fetched. The others are now part of the document.
    }
edit = Edit
document-new = New document
untitled = Untitled
preview = Preview
editor-empty = Write Markdown here.
draft-restored = This is the text that you typed and did not save.
draft-discard = Discard it
collision-title = This document changed while you were editing.
collision-text = Your text is below, not saved yet. If you save it, the other stays in the history.
collision-mine = Save mine
collision-copy = Save mine as a copy
collision-theirs = Only in the saved text
collision-yours = Only in yours

## History

history = History
history-none = No earlier text yet. Edit the document, and what it said before is kept here.
revisions = Revisions
revision = Revision { $n }
revision-current = Current text
revision-since = Since revision { $n }:
revision-restore = Restore revision { $n }
done-revision-restored = Restored. The text it replaced is in the history.
older = Older revisions
line = Line { $n }
same-text = The two texts are the same.
text-removed = removed
text-added = added

## Sharing

share = Share
share-title = Share “{ $name }”
share-who = Who can read it
share-exposed = The folder “{ $folder }” is shared, so its readers can read this too.
mode = { $mode ->
    [link] Anyone with the link
    [people] Named people
   *[private] Private
    }
mode-text = { $mode ->
    [link] They need no account.
    [people] They sign in to read it.
   *[private] Only you. An earlier link ends for good.
    }
share-people = Their e-mail addresses
share-expiry = Ends
never = Never
in-days = { $count ->
    [one] In a day
   *[other] In { $n } days
    }
optional = Optional
password-kept = Unchanged
password-remove = Remove the password
opened = { $count ->
    [0] Not opened yet
    [one] Opened once
   *[other] Opened { $n } times
    }

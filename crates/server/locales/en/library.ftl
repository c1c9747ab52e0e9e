library = Library
library-empty = Your library is empty. What you save is kept here, and can be searched and shared.
documents = { $count ->
    [one] 1 document
   *[other] { $n } documents
    }
new = New
convert-a-file = Convert a file
search-hint = Search names and text
search-none = Nothing matches. Try fewer words, another format or the whole library.
kind = Made from
kind-any = Any format
sort-by = Order
sort = { $name ->
    [updated] Last edited
    [oldest] Oldest
    [name] Name
    [size] Largest
    [position] As imported
   *[newest] Newest
    }

## Several documents at once

select-all = Select all
select-first = Tick the documents first.
move = Move
move-title = { $count ->
    [one] Move the document
   *[other] Move { $n } documents
    }
move-hint = Whoever can read a folder can read what is moved into it.
done-moved = { $count ->
    [one] Moved.
   *[other] { $n } documents moved.
    }
done-moved-back = Moved back.
done-deleted = { $count ->
    [one] Moved to the trash.
   *[other] { $n } documents moved to the trash.
    }
done-restored = { $count ->
    [one] Restored.
   *[other] { $n } documents restored.
    }

## Folders

folder = Folder
folders = Folders
folders-none = Press + to make one.
folder-new = New folder
folder-empty = No document is directly in this folder. Tick some in the library and press Move.
folder-top = No folder
folder-parent = Inside
folder-settings = Rename, move or delete
folder-download = Download as a zip
folder-delete = Delete the folder
folder-delete-all = Put all it holds in the trash, instead of one level up
folder-delete-ask = Delete this folder? If it is shared, its link ends.
done-folder-deleted = { $count ->
    [0] The folder is deleted.
    [one] The folder is deleted, and its document is in the trash.
   *[other] The folder is deleted, and its { $n } documents are in the trash.
    }

## The trash

trash = Trash
trash-text = A deleted document stays here for { $n } days.
trash-none = The trash is empty. What you delete in the library can be restored from here.
trash-empty = Empty the trash
trash-empty-ask = Erase everything in the trash? This cannot be undone.
deleted-at = Deleted
restore = Restore
purge = Delete for good
purge-ask = Erase this document and its history? This cannot be undone.
done-purged = { $count ->
    [one] Deleted for good.
   *[other] { $n } documents deleted for good.
    }

## What is shared

shared = Shared
shared-with-me = With me
shared-by-me = By me
shared-with-me-none = Nothing yet. Give someone your e-mail address, and what they share with it appears here.
shared-by-me-none = You share nothing. Open a document or a folder and press Share.

## Imports

import = Import
import-title = Import an export
import-text = Pages become documents in folders, with their links and pictures. Importing again adds what is new and updates what has changed.
import-drop = Drop or choose the export, untouched
import-formats = Notion, Confluence, Obsidian, Evernote, Textport, or any zip of documents
imports = The last 30 days
import-pages = Pages
import-created = New
import-updated = Updated
import-unchanged = Unchanged
import-failed = Failed
import-attachments = Attachments

## What the reader of a link sees

date-format = %d.%m.%Y
updated-on = Geändert am { $date }
shared-footer = Geteilt mit Textport
save-copy = Kopie speichern
folder-documents = Dokumente in diesem Ordner
first-documents = Die ersten { $n } Dokumente
shared-format = { $format ->
    [pdf] PDF
    [docx] Word
    [html] Webseite
    [epub] E-Book
   *[md] Markdown
    }
link-locked = Dieser Link braucht ein Passwort
link-password-hint = Fragen Sie die Person, die Ihnen den Link geschickt hat.
link-password-wrong = Das Passwort ist falsch. Versuchen Sie es noch einmal.
link-unknown = Der Link ist vielleicht falsch geschrieben, oder das Teilen wurde beendet.
link-expired = Bitten Sie die Person, die ihn geschickt hat, um einen neuen.
unshown = { $code ->
    [not_found] Hier ist nichts geteilt
    [expired] Dieser Link ist abgelaufen
    [not_a_reader] Das ist für jemand anderen
   *[other] Das kann nicht gezeigt werden
    }
refusal-not_a_reader = Es ist nicht mit dem Konto geteilt, mit dem Sie angemeldet sind.

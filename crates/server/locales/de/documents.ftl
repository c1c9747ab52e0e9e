## Converting

convert = Umwandeln
convert-title = Jedes Dokument als sauberes Markdown
convert-text = Und zurück: als Word, PDF, HTML, Confluence, Jira oder Slack.
convert-paste = Oder Text oder Webadresse einfügen
drop-title = Dateien hier ablegen oder auswählen
drop-formats = Word, PDF, Excel, PowerPoint, OpenDocument, Webseiten, E-Books, E-Mails, CSV und Markdown
too-large = Bis zu { $size } lassen sich auf einmal umwandeln. Ein größerer Export gehört unter Importieren.
merge-add = Zusammenfügen mit …
merge-order = Die Dateien in ihrer Reihenfolge
merge-up = Nach vorn
merge-down = Nach hinten
start-over = Neu beginnen
options = Optionen
option = { $name ->
    [hidden] Ausgeblendete Texte, Zeilen und Folien einbeziehen
    [review] Änderungen und Kommentare zeigen
   *[article] Nur den Artikel einer Webseite
    }
view = Ansicht
view-page = Seite
save-in = Speichern in
save-to-library = Speichern
sign-in-to-save = Zum Speichern anmelden
rich-text = Formatierter Text
format = { $format ->
    [docx] Word
    [pdf] PDF
    [html] HTML
    [epub] EPUB
    [confluence] Confluence
    [jira] Jira-Wiki-Markup
    [adf] Atlassian-JSON (ADF)
    [slack] Slack-Nachricht
    [slack-blocks] Slack-Blöcke (JSON)
    [txt] Reiner Text
   *[md] Markdown
    }
receipt = Protokoll
receipt-clean = Nichts wurde weggelassen, ausgeblendet oder geraten.
receipt-notes = { $count ->
    [one] Ein Hinweis zur Umwandlung
   *[other] { $n } Hinweise zur Umwandlung
    }
note-kind = { $kind ->
    [dropped] Weggelassen
    [hidden] Ausgeblendet
    [guessed] Geraten
   *[approximated] Angenähert
    }

## Reading and editing

words = { $count ->
    [one] 1 Wort
   *[other] { $n } Wörter
    }
original = Original herunterladen
pictures-remote = { $count ->
    [one] Ein Bild liegt auf einer anderen Website.
   *[other] { $n } Bilder liegen auf anderen Websites.
    }
pictures-fetch = Abrufen und behalten
pictures-unreachable = Kein Bild ließ sich abrufen. Die Adressen müssen öffentlich und ohne Anmeldung erreichbar sein.
done-pictures = { $count ->
    [0] Die Bilder sind jetzt Teil des Dokuments.
    [one] Ein Bild ließ sich nicht abrufen. Die anderen sind jetzt Teil des Dokuments.
   *[other] { $n } Bilder ließen sich nicht abrufen. Die anderen sind jetzt Teil des Dokuments.
    }
edit = Bearbeiten
document-new = Neues Dokument
untitled = Ohne Titel
preview = Vorschau
editor-empty = Schreiben Sie hier Markdown.
draft-restored = Dies ist der Text, den Sie getippt und nicht gespeichert haben.
draft-discard = Verwerfen
collision-title = Dieses Dokument wurde geändert, während Sie es bearbeitet haben.
collision-text = Ihr Text steht unten und ist noch nicht gespeichert. Wenn Sie ihn speichern, bleibt der andere im Verlauf.
collision-mine = Meinen speichern
collision-copy = Meinen als Kopie speichern
collision-theirs = Nur im gespeicherten Text
collision-yours = Nur in Ihrem

## History

history = Verlauf
history-none = Noch keine frühere Fassung. Wenn Sie das Dokument bearbeiten, bleibt der vorige Text hier erhalten.
revisions = Fassungen
revision = Fassung { $n }
revision-current = Aktuelle Fassung
revision-since = Seit Fassung { $n }:
revision-restore = Fassung { $n } wiederherstellen
done-revision-restored = Wiederhergestellt. Der ersetzte Text steht im Verlauf.
older = Ältere Fassungen
line = Zeile { $n }
same-text = Die beiden Texte sind gleich.
text-removed = entfernt
text-added = hinzugefügt

## Sharing

share = Teilen
share-title = „{ $name }“ teilen
share-who = Wer es lesen kann
share-exposed = Der Ordner „{ $folder }“ ist geteilt. Wer ihn lesen kann, kann auch dies lesen.
mode = { $mode ->
    [link] Alle mit dem Link
    [people] Bestimmte Personen
   *[private] Privat
    }
mode-text = { $mode ->
    [link] Sie brauchen kein Konto.
    [people] Sie melden sich zum Lesen an.
   *[private] Nur Sie. Ein früherer Link endet für immer.
    }
share-people = E-Mail-Adressen
share-expiry = Endet
never = Nie
in-days = { $count ->
    [one] In einem Tag
   *[other] In { $n } Tagen
    }
optional = Optional
password-kept = Unverändert
password-remove = Passwort entfernen
opened = { $count ->
    [0] Noch nicht geöffnet
    [one] Einmal geöffnet
   *[other] { $n }-mal geöffnet
    }

library = Bibliothek
library-empty = Ihre Bibliothek ist leer. Was Sie speichern, liegt hier und lässt sich durchsuchen und teilen.
documents = { $count ->
    [one] 1 Dokument
   *[other] { $n } Dokumente
    }
new = Neu
convert-a-file = Datei umwandeln
search-hint = Namen und Text durchsuchen
search-none = Nichts gefunden. Versuchen Sie weniger Wörter, ein anderes Format oder die ganze Bibliothek.
kind = Ursprungsformat
kind-any = Jedes Format
sort-by = Reihenfolge
sort = { $name ->
    [updated] Zuletzt bearbeitet
    [oldest] Älteste
    [name] Name
    [size] Größte
    [position] Wie importiert
   *[newest] Neueste
    }

## Several documents at once

select-all = Alle auswählen
select-first = Wählen Sie erst Dokumente aus.
move = Verschieben
move-title = { $count ->
    [one] Dokument verschieben
   *[other] { $n } Dokumente verschieben
    }
move-hint = Wer einen Ordner lesen kann, kann auch lesen, was Sie hineinlegen.
done-moved = { $count ->
    [one] Verschoben.
   *[other] { $n } Dokumente verschoben.
    }
done-moved-back = Zurückverschoben.
done-deleted = { $count ->
    [one] In den Papierkorb gelegt.
   *[other] { $n } Dokumente in den Papierkorb gelegt.
    }
done-restored = { $count ->
    [one] Wiederhergestellt.
   *[other] { $n } Dokumente wiederhergestellt.
    }

## Folders

folder = Ordner
folders = Ordner
folders-none = Legen Sie mit + einen an.
folder-new = Neuer Ordner
folder-empty = Direkt in diesem Ordner liegt kein Dokument. Wählen Sie in der Bibliothek welche aus und verschieben Sie sie.
folder-top = Kein Ordner
folder-parent = Liegt in
folder-settings = Umbenennen, verschieben, löschen
folder-download = Als Zip herunterladen
folder-delete = Ordner löschen
folder-delete-all = Den Inhalt in den Papierkorb legen statt eine Ebene höher
folder-delete-ask = Diesen Ordner löschen? Falls er geteilt ist, endet sein Link.
done-folder-deleted = { $count ->
    [0] Der Ordner ist gelöscht.
    [one] Der Ordner ist gelöscht, sein Dokument liegt im Papierkorb.
   *[other] Der Ordner ist gelöscht, seine { $n } Dokumente liegen im Papierkorb.
    }

## The trash

trash = Papierkorb
trash-text = Ein gelöschtes Dokument bleibt { $n } Tage lang hier.
trash-none = Der Papierkorb ist leer. Was Sie in der Bibliothek löschen, können Sie von hier zurückholen.
trash-empty = Papierkorb leeren
trash-empty-ask = Alles im Papierkorb löschen? Das lässt sich nicht rückgängig machen.
deleted-at = Gelöscht:
restore = Wiederherstellen
purge = Endgültig löschen
purge-ask = Dieses Dokument und seinen Verlauf löschen? Das lässt sich nicht rückgängig machen.
done-purged = { $count ->
    [one] Endgültig gelöscht.
   *[other] { $n } Dokumente endgültig gelöscht.
    }

## What is shared

shared = Geteilt
shared-with-me = Mit mir
shared-by-me = Von mir
shared-with-me-none = Noch nichts. Geben Sie jemandem Ihre E-Mail-Adresse, dann erscheint hier, was mit Ihnen geteilt wird.
shared-by-me-none = Sie teilen nichts. Öffnen Sie ein Dokument oder einen Ordner und wählen Sie Teilen.

## Imports

import = Importieren
import-title = Export importieren
import-text = Seiten werden zu Dokumenten in Ordnern, samt Links und Bildern. Ein erneuter Import ergänzt Neues und aktualisiert Geändertes.
import-drop = Export unverändert ablegen oder auswählen
import-formats = Notion, Confluence, Obsidian, Evernote, Textport oder ein Zip mit Dokumenten
imports = Die letzten 30 Tage
import-pages = Seiten
import-created = Neu
import-updated = Geändert
import-unchanged = Unverändert
import-failed = Fehlgeschlagen
import-attachments = Anhänge

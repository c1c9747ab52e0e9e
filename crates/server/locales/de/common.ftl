thousands-mark = {"."}
decimal-mark = ,
time-format = %d.%m.%Y, %H:%M UTC

to-start = Zur Startseite
skip = Zum Inhalt springen
menu = Menü
language = Sprache
manual = Handbuch
manual-text = Wie Textport umwandelt, aufbewahrt, teilt und verbindet. Das Handbuch ist auf Englisch.

address = Adresse
cancel = Abbrechen
change = Ändern
close = Schließen
copy = Kopieren
delete = Löschen
download = Herunterladen
expired = Abgelaufen
expires = Gültig bis
more = Mehr anzeigen
more-actions = Weitere Aktionen
name = Name
open = Öffnen
remove = Entfernen
save = Speichern
search = Suchen
since = Seit
undo = Rückgängig
done-saved = Gespeichert.
done-removed = Entfernt.

## What scripts say

copied = Kopiert.
copy-failed = Der Browser hat das Kopieren nicht erlaubt. Markieren Sie den Text oder laden Sie ihn herunter.
offline = Der Server hat nicht geantwortet. Ihre Eingaben sind noch da, versuchen Sie es noch einmal.
uploading = Wird hochgeladen …
working = Wird umgewandelt …
with-notes = Dieses Format konnte nicht alles aufnehmen:
draft-not-kept = Der Browser kann diesen Entwurf nicht aufbewahren. Speichern Sie, bevor Sie die Seite verlassen.
drafts-erase-ask = In diesem Browser liegt Text, der im Editor getippt und nicht gespeichert wurde. Das Abmelden löscht ihn.

## Refusals. Each brings its own English `$sentence`, so only other languages have `refusal-CODE` messages.

refused-title = Das hat nicht geklappt
refusal-address_refused = Diese Adresse kann der Server nicht abrufen. Sie muss öffentlich sein und mit http oder https beginnen.
refusal-busy = Der Server ist gerade ausgelastet. Versuchen Sie es gleich noch einmal.
refusal-conflict = Das geht nicht mehr, weil sich inzwischen etwas geändert hat. ({ $sentence })
refusal-fetch_failed = Die Adresse konnte nicht abgerufen werden. ({ $sentence })
refusal-email_taken = Mit dieser E-Mail-Adresse gibt es schon ein Konto.
refusal-needs_another_admin = Der Server braucht eine Verwaltung. Geben Sie erst jemand anderem dieses Recht.
refusal-no_such_account = Dieses Konto gibt es nicht.
refusal-not_admin = Das kann nur, wer diesen Server verwaltet.
refusal-not_your_password = Das ist nicht Ihr aktuelles Passwort.
refusal-quota_exceeded = Das Konto ist voll. Löschen Sie erst etwas oder leeren Sie den Papierkorb.
refusal-stale = Das Dokument wurde inzwischen geändert. Laden Sie die Seite neu.
refusal-too_large = Das ist zu groß. ({ $sentence })
refusal-bad_email = Das ist keine E-Mail-Adresse. Sie sollte aussehen wie name@example.com.
refusal-consent_expired = Diese Seite ist abgelaufen. Beginnen Sie in Ihrem Assistenten noch einmal.
refusal-consent_not_shown = Diese Seite wurde nicht dem Konto gezeigt, das jetzt angemeldet ist. Beginnen Sie in Ihrem Assistenten noch einmal.
refusal-cross_site = Diese Anfrage kam von einer anderen Website. Es wurde nichts geändert.
refusal-database = Die Datenbank hat nicht geantwortet. Versuchen Sie es gleich noch einmal.
refusal-disk_full = Die Festplatte des Servers ist voll, deshalb wurde nichts gespeichert. Sagen Sie dem Administrator Bescheid.
refusal-dead_link = Dieser Link ist abgelaufen oder wurde schon benutzt.
refusal-disabled = Dieses Konto ist gesperrt.
refusal-internal = Auf dem Server ist etwas schiefgegangen. Versuchen Sie es gleich noch einmal.
refusal-not_found = Unter dieser Adresse gibt es nichts.
refusal-password_length = Das Passwort ist zu kurz oder zu lang.
refusal-rate_limited = Das waren zu viele Anfragen. Versuchen Sie es gleich noch einmal.
refusal-throttled = Zu viele Versuche. Versuchen Sie es später noch einmal.
refusal-too_many_keys = Dieses Konto hat schon die höchste Zahl an Schlüsseln. Widerrufen Sie erst einen.
refusal-wrong_password = Die E-Mail-Adresse oder das Passwort ist falsch.

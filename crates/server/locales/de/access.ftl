## Signing in

email = E-Mail-Adresse
password = Passwort
password-hint = Mindestens { $count } Zeichen.
sign-in = Anmelden
sign-in-to-connect = Melden Sie sich an. Danach entscheiden Sie, ob Ihr Assistent verbunden wird.
sign-in-no-accounts = Dieser Server hat noch kein Konto. Öffnen Sie den Link, den „tp serve“ ausgegeben hat, oder führen Sie „tp admin add-user“ aus.
sign-out = Abmelden
first-account = Willkommen bei Textport
first-account-text = Legen Sie das erste Konto an. Es verwaltet diesen Server.
first-account-create = Konto anlegen
reset-title = Neues Passwort wählen
welcome-text = Wählen Sie das Passwort, mit dem Sie sich künftig anmelden.
welcome-go = Speichern und anmelden

## Connecting an assistant

connect = Verbinden
consent-title = { $client } mit Textport verbinden?
consent-writes = Der Assistent kann dann Ihre Dokumente lesen, umwandeln, speichern, teilen und löschen.
consent-reads = Der Assistent kann dann Ihre Dokumente lesen und umwandeln.
consent-limits = Auf Passwort, Schlüssel und Einstellungen hat er keinen Zugriff.
consent-acts-as = Er handelt als
consent-returns-to = Sie kehren zurück zu
consent-publisher = Beschrieben von
consent-web = Jeder Client kann seinen Namen frei wählen. Fahren Sie nur fort, wenn Sie dies selbst begonnen haben und die Adresse oben kennen.
consent-local = Dies ist ein Programm auf Ihrem Gerät, und jedes Programm kann sich so nennen. Fahren Sie nur fort, wenn Sie dies eben selbst begonnen haben.
consent-read-only = Nur lesen: nichts speichern, teilen oder löschen
consent-other-account = Anderes Konto verwenden
connected-title = Bereits verbunden
connected-text = Der Assistent ist verbunden. Sie können diese Seite schließen.
way-back-title = Zurück zu Ihrem Assistenten
way-back-text = Falls nichts geschieht, nutzen Sie die Schaltfläche. Danach können Sie diese Seite schließen.
way-back-link = Weiter zu { $receiver }

## An assistant's requests

wish-share = { $assistant } möchte mit weiteren Personen teilen
wish-file = { $assistant } möchte etwas in einen geteilten Ordner verschieben
wish-restore = { $assistant } möchte ein geteiltes Dokument wiederherstellen
wish-fetch = { $assistant } möchte von einem neuen Host abrufen
wish-what = Was
wish-readers = Wer es lesen könnte
wish-host = Host
wish-address = Adresse
wish-asked = Angefragt
review = Prüfen
approval-warning = Ein Dokument kann Anweisungen an einen Assistenten enthalten. Stimmen Sie nur zu, wenn Sie dies selbst verlangt haben.
approval-fetch-warning = Eine Adresse kann Ihren Text an deren Betreiber übermitteln. Stimmen Sie nur zu, wenn Sie dies selbst verlangt haben.
approve = Zustimmen
approve-once = Einmal erlauben
approve-host = Diesen Host immer erlauben
approve-any-host = Jeden Host ohne Nachfrage erlauben
decline = Ablehnen
approval-approved = Sie haben zugestimmt, und es ist erledigt.
approval-try-again = Sie haben zugestimmt. Bitten Sie Ihren Assistenten, es noch einmal zu versuchen.
approval-declined = Sie haben abgelehnt. Es wurde nichts geändert.

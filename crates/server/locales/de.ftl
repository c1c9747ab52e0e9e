time-format = %d.%m.%Y, %H:%M UTC
to-start = Zur Startseite
cancel = Abbrechen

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

## Account

account = Konto
signed-in-as = Sie sind als { $email } angemeldet.
rights-read = Nur lesen
rights-write = Lesen und schreiben
last-used = Zuletzt benutzt am { $time }
never-used = Noch nicht benutzt
connector = MCP-Konnektor
connector-text = Lassen Sie einen Assistenten mit Ihren Dokumenten arbeiten.
connector-paste = Tragen Sie diese Adresse in Ihrem Assistenten als Konnektor ein. Er führt Sie dann zum Verbinden hierher.
connector-loopback = Diese Adresse erreichen nur Assistenten auf diesem Computer, etwa Claude Code, Cursor und VS Code. Claude im Web und ChatGPT brauchen eine öffentliche HTTPS-Adresse: Starten Sie den Server mit --public-url.
connections = Verbindungen
connections-none = Noch ist kein Assistent verbunden. Tragen Sie die Adresse oben in einen ein.
connections-ended = Kürzlich beendet
connection-ended = { $reason ->
    [disconnected] Sie haben die Verbindung getrennt.
    [revoked] Der Assistent hat sich abgemeldet.
    [refresh-reused] Ein altes Token wurde erneut benutzt und könnte kopiert worden sein. Verbinden Sie den Assistenten neu.
    [code-replayed] Der Anmeldecode wurde erneut benutzt und könnte kopiert worden sein. Verbinden Sie den Assistenten neu.
   *[expired] Sie wurde 90 Tage lang nicht benutzt.
    }
disconnect = Trennen
keys = API-Schlüssel
keys-text = Für Skripte und den Befehl tp.
keys-none = Sie haben noch keinen Schlüssel. Legen Sie unten einen an.
key-new = Neuer Schlüssel
key-name = Name
key-life = Gültigkeit
key-until-revoked = Bis zum Widerruf
key-days = { $days } Tage
key-create = Schlüssel anlegen
key-created = Kopieren Sie Ihren neuen Schlüssel jetzt. Er wird nicht noch einmal angezeigt.
key-expires = Gültig bis { $time }
key-expired = Abgelaufen
key-revoke = Widerrufen

## Refusals

refused-title = Das hat nicht geklappt
refusal-bad_email = Das ist keine E-Mail-Adresse. Sie sollte aussehen wie name@example.com.
refusal-consent_expired = Diese Seite ist abgelaufen. Beginnen Sie in Ihrem Assistenten noch einmal.
refusal-consent_not_shown = Diese Seite wurde nicht dem Konto gezeigt, das jetzt angemeldet ist. Beginnen Sie in Ihrem Assistenten noch einmal.
refusal-cross_site = Diese Anfrage kam von einer anderen Website. Es wurde nichts geändert.
refusal-database = Die Datenbank hat nicht geantwortet. Versuchen Sie es gleich noch einmal.
refusal-dead_link = Dieser Link ist abgelaufen oder wurde schon benutzt.
refusal-disabled = Dieses Konto ist gesperrt.
refusal-internal = Auf dem Server ist etwas schiefgegangen. Versuchen Sie es gleich noch einmal.
refusal-not_found = Unter dieser Adresse gibt es nichts.
refusal-password_length = Das Passwort ist zu kurz oder zu lang.
refusal-rate_limited = Das waren zu viele Anfragen. Versuchen Sie es gleich noch einmal.
refusal-throttled = Zu viele Versuche. Versuchen Sie es später noch einmal.
refusal-too_many_keys = Dieses Konto hat schon die höchste Zahl an Schlüsseln. Widerrufen Sie erst einen.
refusal-wrong_password = Die E-Mail-Adresse oder das Passwort ist falsch.

account = Konto
signed-in-as = Sie sind als { $email } angemeldet.
appearance = Darstellung
theme = { $name ->
    [light] Hell
    [dark] Dunkel
   *[auto] System
    }
storage = Speicher
password-current = Aktuelles Passwort
password-new = Neues Passwort
password-change = Passwort ändern
done-password = Ihr Passwort ist geändert, und Ihre anderen Browser sind abgemeldet.
sign-ins = Aktive Anmeldungen
this-browser = Dieser Browser
other-browser = Anderer Browser
sign-in-end = Beenden
done-signed-out = Der Browser ist abgemeldet.
your-data = Ihre Daten
export-all = Alles exportieren
export-text = Ein Zip mit Markdown, Bildern und Originalen. Es lässt sich in Obsidian öffnen und hier importieren.
delete-account = Konto löschen
delete-account-text = Löscht alle Dokumente, Links, Schlüssel und Verbindungen. Das lässt sich nicht rückgängig machen.
delete-account-email = Geben Sie zur Bestätigung Ihre E-Mail-Adresse ein
delete-account-mismatch = Das ist nicht die E-Mail-Adresse dieses Kontos.
done-account-deleted = Das Konto ist gelöscht.

## The connector

rights-read = Nur lesen
rights-write = Lesen und schreiben
last-used = Zuletzt benutzt:
never-used = Noch nicht benutzt
connector = MCP-Konnektor
connector-paste = Tragen Sie diese Adresse in Ihrem Assistenten als Konnektor ein. Er führt Sie dann zum Verbinden hierher.
connector-loopback = Diese Adresse erreichen nur Assistenten auf diesem Computer, etwa Claude Code, Cursor und VS Code. Claude im Web und ChatGPT brauchen eine öffentliche HTTPS-Adresse: Starten Sie den Server mit --public-url.
steps-claude = Öffnen Sie Einstellungen → Konnektoren → Benutzerdefinierten Konnektor hinzufügen und fügen Sie die Adresse ein.
steps-chatgpt = Schalten Sie in den Einstellungen den Entwicklermodus ein. Legen Sie dann einen Konnektor mit der Adresse an und wählen Sie OAuth.
steps-claude-code = Führen Sie diesen Befehl aus und melden Sie sich dann mit /mcp an.
steps-cursor = Tragen Sie dies in ~/.cursor/mcp.json ein.
steps-vs-code = Tragen Sie dies in .vscode/mcp.json ein.
steps-stdio = Ein Assistent auf dem Computer, auf dem die Bibliothek liegt, kann ohne Anmeldung diesen Befehl starten.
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
done-disconnected = Die Verbindung ist getrennt.
hosts = Erlaubte Hosts
hosts-none = Keine. Ein Assistent fragt Sie, bevor er von einem neuen Host abruft.
host-any = Jeder Host
changes = Änderungen
changes-all = Alle Änderungen durch Assistenten
changes-text = Was Assistenten in den letzten 90 Tagen getan haben.
changes-none = Noch nichts. Bitten Sie Ihren Assistenten, ein Dokument zu speichern, dann steht es hier.
change-saved = Gespeichert:
change-updated = Bearbeitet:
change-moved = Verschoben:
change-deleted = Gelöscht:
change-restored = Wiederhergestellt:
change-shared = Freigabe geändert:
change-created-folder = Ordner angelegt:
change-updated-folder = Ordner umbenannt oder verschoben:
change-deleted-folder = Ordner gelöscht:
and-more = und { $n } weitere
undone = Zurückgenommen
undo-all = Alles zurücknehmen
undo-all-ask = Alles zurücknehmen, was diese Verbindung getan hat? Was sie gespeichert hat, kommt in den Papierkorb.
done-undone = { $count ->
    [0] Zurückgenommen.
    [one] Zurückgenommen, bis auf eine Änderung, auf der Späteres aufbaut.
   *[other] Zurückgenommen, bis auf { $n } Änderungen, auf denen Späteres aufbaut.
    }

## Keys, webhooks and the Word template

keys = API-Schlüssel
keys-text = Für Skripte und den Befehl tp.
keys-none = Sie haben noch keinen Schlüssel. Legen Sie unten einen an.
key-new = Neuer Schlüssel
key-life = Gültigkeit
key-until-revoked = Bis zum Widerruf
key-days = { $days } Tage
key-create = Schlüssel anlegen
key-created = Kopieren Sie Ihren neuen Schlüssel jetzt. Er wird nicht noch einmal angezeigt.
key-revoke = Widerrufen
key-revoke-ask = Was diesen Schlüssel benutzt, funktioniert dann nicht mehr.
webhooks = Webhooks
webhooks-text = Jede Adresse erhält eine signierte Anfrage, wenn ein Dokument gespeichert, bearbeitet, geteilt oder gelöscht wird.
webhooks-none = Sie haben noch keinen Webhook. Fügen Sie unten einen hinzu.
webhook-new = Neuer Webhook
webhook-add = Hinzufügen
webhook-created = Kopieren Sie jetzt das Geheimnis, mit dem die Anfragen signiert werden. Es wird nicht noch einmal angezeigt.
webhook-remove-ask = Das Geheimnis und noch nicht zugestellte Ereignisse gehen damit verloren.
word-template = Word-Vorlage
word-template-text = Jede Word-Datei, die Sie oder Ihr Assistent herunterladen, übernimmt Formatvorlagen, Seitenformat, Kopf- und Fußzeile dieser Datei.
word-template-drop = Hausvorlage ablegen oder auswählen

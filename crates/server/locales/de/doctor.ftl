## The panel

doctor = Verbindungsdiagnose
doctor-intro = Geht den Weg eines Assistenten zu dieser Adresse ab und nennt zu jedem Befund die Abhilfe.
doctor-check = Verbindung prüfen
doctor-fix = Abhilfe:
doctor-verdict = { $name ->
    [passed] In Ordnung
    [warning] Warnung
   *[failed] Fehler
}

attempt-last = Ihr letzter Versuch
attempt-none = Seit einem Tag hat kein Assistent Ihre Seite zum Verbinden erreicht.
attempt = { $stage ->
    [shown] Die Seite wurde angezeigt, aber „Verbinden“ wurde nicht gedrückt.
    [cancelled] Auf der Seite wurde „Abbrechen“ gedrückt.
    [approved] „Verbinden“ wurde gedrückt, aber der Assistent hat sein Token nicht abgeholt. Entweder kam der Browser nicht zu ihm zurück, oder etwas blockiert seinen Aufruf dieses Servers.
    [exchange-refused] Der Assistent wollte sein Token abholen und wurde abgewiesen: zu spät oder mit anderen Angaben als in seiner Anfrage. Entfernen Sie den Connector im Assistenten und fügen Sie ihn neu hinzu.
    [tokens-issued] Der Assistent hat sein Token, aber noch kein Aufruf kam damit an. Bleibt es dabei, entfernt vielleicht ein Proxy den Authorization-Header.
   *[used] Verbunden. Die Aufrufe des Assistenten kommen an.
}

approach-last = Ein Assistent, bei dem sich noch niemand angemeldet hat
approach = { $step ->
    [challenged] Er hat den Connector erreicht und wurde zur Anmeldung aufgefordert, hat aber nicht nachgelesen, wie. Vielleicht kann er kein OAuth, oder ein Proxy blockiert /.well-known/.
    [discovered] Er hat nachgelesen, wie die Anmeldung geht, aber es kam kein Browser.
    [registered] Er hat sich registriert, aber es kam kein Browser. Suchen Sie im Assistenten nach einem Link oder Knopf zum Anmelden.
    [refused] Seine Anfrage wurde mit Begründung abgelehnt. Entfernen Sie den Connector im Assistenten und fügen Sie ihn neu hinzu.
   *[sent-to-sign-in] Sein Browser hat die Anmeldeseite erreicht, aber niemand hat sich angemeldet.
}

## The steps

doctor-step-address = Adresse
doctor-step-port = Port
doctor-step-tls = TLS
doctor-step-proxy = Proxy-Header
doctor-step-challenge = Die 401
doctor-step-discovery = Metadaten
doctor-step-icons = Symbole

doctor-public = { $detail } ist eine öffentliche Adresse.
doctor-malformed = Das ist keine http- oder https-Adresse ohne Benutzernamen.
doctor-malformed-fix = Schreiben Sie sie wie https://docs.example.com/api/mcp.
doctor-wrong-path = Der Connector liegt nicht unter { $detail }.
doctor-wrong-path-fix = Setzen Sie /api/mcp direkt hinter den Host. Textport braucht einen eigenen Host und läuft nicht unter einem Unterpfad.
doctor-unknown-name = Der Name { $detail } wurde nicht gefunden.
doctor-unknown-name-fix = Prüfen Sie die Schreibweise und legen Sie einen DNS-Eintrag an.
doctor-loopback = Nur Programme auf demselben Computer erreichen { $detail }.
doctor-loopback-fix = Keine für Claude Code, Cursor oder VS Code dort. Claude und ChatGPT rufen von eigenen Servern aus auf: Schalten Sie einen Proxy oder Tunnel davor und nennen Sie ihn mit --public-url.
doctor-private = { $detail } führt von hier aus in ein privates Netz.
doctor-private-fix = Keine für Assistenten in diesem Netz. Claude und ChatGPT brauchen einen Namen mit öffentlicher Adresse oder einen Tunnel.

doctor-open = Port { $detail } antwortet.
doctor-unusual-port = Port { $detail } antwortet, aber Claudes gehosteter Connector ruft nur Port 443 auf.
doctor-unusual-port-fix = Lassen Sie den Proxy HTTPS auf Port 443 anbieten und den Port in --public-url weg.
doctor-closed = Die Verbindung schlug fehl: { $detail }.
doctor-closed-fix = Starten Sie Server und Proxy und vergleichen Sie den Port mit --listen. In einem Container muss der Server auf 0.0.0.0 hören und der Port freigegeben sein.
doctor-silent = Zehn Sekunden lang kam keine Antwort.
doctor-silent-fix = Öffnen Sie den Port in der Firewall. Manche Netze erreichen ihre eigene öffentliche Adresse nicht; führen Sie tp doctor deshalb auch von außen aus.
doctor-guarded = Der Server ruft nur öffentliche Adressen auf. Die übrigen Schritte wurden deshalb nicht geprüft.
doctor-guarded-fix = Führen Sie in einem Terminal aus: tp doctor { $detail }

doctor-certificate = Das Zertifikat ist gültig und vertrauenswürdig.
doctor-local-http = Auf demselben Computer nicht nötig.
doctor-plain-http = Die Adresse ist unverschlüsselt. Token reisen im Klartext, und die meisten Assistenten lehnen sie ab.
doctor-plain-http-fix = Schalten Sie einen Proxy mit Zertifikat davor und geben Sie --public-url dessen https-Adresse.
doctor-bad-tls = Es kam keine sichere Verbindung zustande: { $detail }.
doctor-bad-tls-fix = Lassen Sie einen Proxy auf diesem Port HTTPS anbieten, mit einem gültigen Zertifikat einer öffentlichen Stelle für diesen Namen samt ganzer Kette.

doctor-direct = Der Server kennt diese Adresse, und kein Proxy ist zu sehen.
doctor-trusted-proxy = Der Server kennt diese Adresse und glaubt seinem Proxy.
doctor-untrusted-proxy = Der Server glaubt seinem Proxy nicht. Alle Besucher teilen sich deshalb ein Limit für Anmeldungen.
doctor-untrusted-proxy-fix = Nennen Sie die Adresse des Proxys mit --trusted-proxy. Diese Prüfung hat sie ins Protokoll des Servers geschrieben.
doctor-not-forwarded = Der Proxy sagt nicht, wer aufruft. Alle Besucher teilen sich deshalb ein Limit für Anmeldungen.
doctor-not-forwarded-fix = Lassen Sie ihn X-Forwarded-For senden und nennen Sie seine Adresse mit --trusted-proxy.
doctor-unknown-host = Der Server kennt den Host nicht, nach dem er gefragt wird.
doctor-unknown-host-fix = Starten Sie ihn mit --public-url { $detail } und lassen Sie den Proxy den Host-Header unverändert weitergeben.
doctor-host-rewritten = Der Server hält { $detail } für seine Adresse und würde Assistenten dorthin schicken.
doctor-host-rewritten-fix = Lassen Sie den Proxy den Host-Header unverändert weitergeben, oder senden Sie X-Forwarded-Host und nennen Sie den Proxy mit --trusted-proxy.
doctor-other-scheme-or-port = Der Server hält { $detail } für seine Adresse und würde Assistenten dorthin schicken.
doctor-other-scheme-or-port-fix = Geben Sie --public-url genau das Schema und den Port, die Assistenten verwenden, und lassen Sie den Proxy den Host-Header unverändert weitergeben.
doctor-not-textport = Hier antwortet nicht Textport ({ $detail }).
doctor-not-textport-fix = Lassen Sie den Proxy jeden Pfad dieses Hosts an Textport weitergeben.
doctor-no-answer = Eine Anfrage schlug fehl. { $detail }
doctor-no-answer-fix = Suchen Sie die Ursache im Protokoll des Proxys, dann in dem des Servers.
doctor-redirected = Die Anfrage wird nach { $detail } umgeleitet. Assistenten verlieren dabei ihr Token.
doctor-redirected-fix = Ist das die richtige Adresse, verwenden Sie sie. Ist es eine Anmeldeseite, nehmen Sie /api/ und /.well-known/ davon aus.
doctor-proxy-password = Ein Proxy verlangt ein eigenes Passwort ({ $detail }).
doctor-proxy-password-fix = Nehmen Sie /api/ und /.well-known/ davon aus. Textport prüft selbst, wer aufruft.
doctor-blocked = Eine Firewall oder ein Bot-Schutz weist die Anfrage ab ({ $detail }).
doctor-blocked-fix = Nehmen Sie /api/ und /.well-known/ davon aus. Assistenten können keine Prüfaufgaben lösen.
doctor-gateway = Der Proxy erreicht Textport nicht ({ $detail }).
doctor-gateway-fix = Starten Sie den Server und richten Sie den Proxy auf die Adresse aus --listen.

doctor-challenge = Der Connector verlangt eine Anmeldung, und Token erreichen ihn.
doctor-no-401 = Der Connector verlangt keine Anmeldung ({ $detail }).
doctor-no-401-fix = Lassen Sie den Proxy POST-Anfragen an /api/mcp weiter- und die Antworten unverändert zurückgeben.
doctor-challenge-lost = Die 401 sagt nicht, wo man sich anmeldet ({ $detail }).
doctor-challenge-lost-fix = Lassen Sie den Proxy den WWW-Authenticate-Header zurückgeben und keine Fehlerseiten ersetzen.
doctor-token-lost = Ein Token erreicht den Server nicht. Ein Assistent würde sich immer wieder anmelden.
doctor-token-lost-fix = Lassen Sie den Proxy den Authorization-Header weitergeben.

doctor-discovery = Beide Metadaten-Dokumente nennen diese Adresse, und der Token-Endpunkt antwortet.
doctor-metadata-lost = Ein Metadaten-Dokument fehlt ({ $detail }).
doctor-metadata-lost-fix = Lassen Sie den Proxy /.well-known/ an Textport weitergeben. Behalten Sie nur /.well-known/acme-challenge/ für Zertifikate.
doctor-metadata-differs = Ein Metadaten-Dokument nennt { $detail }.
doctor-metadata-differs-fix = Lassen Sie den Proxy /.well-known/ an denselben Server weitergeben, mit denselben Headern und ohne Cache.
doctor-oauth-lost = Der Token-Endpunkt antwortet nicht ({ $detail }).
doctor-oauth-lost-fix = Lassen Sie den Proxy /api/oauth/ an Textport weitergeben.

doctor-icons = Alle laden ohne Anmeldung.
doctor-icon-lost = { $detail } lädt nicht. Assistenten zeigen deshalb ein leeres Symbol.
doctor-icon-lost-fix = Lassen Sie den Proxy auch Bilder an Textport weitergeben, ohne Anmeldung.

mail-invitation-subject = Einladung zu Textport
mail-invitation =
    { $sender } lädt Sie zu Textport ein. Dort können Sie Dokumente umwandeln, aufbewahren und teilen.

    Öffnen Sie diesen Link innerhalb von sieben Tagen, um Ihr Konto einzurichten:
    { $link }

mail-admin-reset-subject = Neues Passwort für Textport wählen
mail-admin-reset =
    { $sender } aus der Verwaltung hat Ihnen einen Link für ein neues Passwort erstellt. Er gilt einmal, einen Tag lang:
    { $link }

mail-reset-subject = Neues Passwort für Textport wählen
mail-reset =
    Mit diesem Link wählen Sie ein neues Passwort. Er gilt einmal, einen Tag lang:
    { $link }

    Wenn Sie ihn nicht angefordert haben, tun Sie nichts. Ihr Passwort bleibt, wie es ist.

mail-registration-subject = Richten Sie Ihr Textport-Konto ein
mail-registration =
    Öffnen Sie diesen Link innerhalb von sieben Tagen, um Ihr Konto einzurichten:
    { $link }

    Wenn Sie ihn nicht angefordert haben, tun Sie nichts. Es wurde kein Konto angelegt.

mail-registered-subject = Sie haben schon ein Textport-Konto
mail-registered =
    Jemand wollte ein Konto mit dieser Adresse anlegen, aber sie hat schon eines. Hier melden Sie sich an:
    { $link }

    Wenn Sie das nicht waren, tun Sie nichts.

mail-verification-subject = Bestätigen Sie Ihre Adresse für Textport
mail-verification =
    Öffnen Sie diesen Link innerhalb eines Tages und melden Sie sich an, um diese Adresse zu bestätigen:
    { $link }

    Wenn Sie ihn nicht angefordert haben, tun Sie nichts.

mail-document-subject = { $sender } hat „{ $name }“ mit Ihnen geteilt
mail-document =
    { $sender } hat das Dokument „{ $name }“ mit Ihnen geteilt.

    Melden Sie sich zum Lesen mit der Adresse an, die diese Mail erhalten hat:
    { $link }

mail-folder-subject = { $sender } hat „{ $name }“ mit Ihnen geteilt
mail-folder =
    { $sender } hat den Ordner „{ $name }“ mit Ihnen geteilt.

    Melden Sie sich zum Lesen mit der Adresse an, die diese Mail erhalten hat:
    { $link }

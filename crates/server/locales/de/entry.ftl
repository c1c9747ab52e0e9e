sso = Mit { $name } anmelden
sso-or = oder
sso-elsewhere = Single Sign-on geht nur unter { $home }. Verwenden Sie diese Adresse, auch für einen Assistenten.
sso-stale = Diese Anmeldung ist abgelaufen oder wurde in einem anderen Browser begonnen. Beginnen Sie sie neu.
sso-denied = Die Anmeldung wurde beim Anbieter abgebrochen oder abgelehnt.
sso-failed = Single Sign-on hat nicht geklappt. Versuchen Sie es noch einmal oder sagen Sie der Verwaltung Bescheid: Die Ursache steht im Protokoll des Servers.
sso-no-address = Der Anbieter nennt keine bestätigte E-Mail-Adresse für Sie. Bestätigen Sie Ihre dort und versuchen Sie es noch einmal.
sso-no-account = Für { $email } gibt es kein Konto. Bitten Sie die Verwaltung um eine Einladung.
sso-linked = Das Konto für { $email } gehört zu einer anderen Kennung beim Anbieter. Wenn es Ihres ist, bitten Sie die Verwaltung, die Verknüpfung zu lösen.
sso-not-verified = Das Konto für { $email } hat seine Adresse nicht bestätigt. Melden Sie sich mit dem Passwort an und bestätigen Sie sie, oder fragen Sie die Verwaltung.

register = Konto anlegen
register-by-mail = Sie erhalten per Mail einen Link, mit dem Sie ein Passwort wählen.
forgot = Passwort vergessen?
forgot-text = Sie erhalten per Mail einen Link, mit dem Sie ein neues wählen.
send-link = Link senden
mailed-title = Sehen Sie ins Postfach
mailed-link = Eine Mail an diese Adresse wird gesendet. Folgen Sie dem Link darin.
mailed-reset = Wenn das die bestätigte Adresse eines Kontos mit Passwort ist, wird ein Link an sie gesendet.
delivery-sent = Er wurde an { $email } gesendet.
delivery-failed = Er ließ sich nicht senden; geben Sie ihn selbst weiter. Die Ursache: { $cause }

unverified = Adresse nicht bestätigt
unverified-text = Was andere mit dieser Adresse teilen, bleibt verschlossen, bis sie bestätigt ist.
unverified-ask = Bitten Sie die Verwaltung, sie zu bestätigen.
vouch = Bestätigen
vouch-ask = Tun Sie das nur, wenn Sie wissen, dass Konto und Adresse derselben Person gehören.
verified-title = Ihre Adresse ist bestätigt
verified-text = Sie können jetzt lesen, was andere mit ihr teilen.

refusal-no_passwords = Passwörter sind hier abgeschaltet. Verwenden Sie Single Sign-on.
refusal-no_mail = Dieser Server sendet keine Mail. Fragen Sie die Verwaltung.
refusal-registration_closed = Ein Konto für diese Adresse braucht eine Einladung. Fragen Sie die Verwaltung.

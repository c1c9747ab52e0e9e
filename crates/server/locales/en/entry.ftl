sso = Sign in with { $name }
sso-or = or
sso-elsewhere = Single sign-on works only at { $home }. Use that address, also for an assistant.
sso-stale = This sign-in has expired, or was begun in another browser. Begin it again.
sso-denied = The sign-in was cancelled or refused at the provider.
sso-failed = Single sign-on did not work. Try again, or tell an administrator: the server's log has the cause.
sso-no-address = The provider names no verified e-mail address for you. Verify yours there, and try again.
sso-no-account = There is no account for { $email }. Ask an administrator for an invitation.
sso-not-verified = The account for { $email } has not verified its address. Sign in with its password and verify it, or ask an administrator.

register = Create an account
register-by-mail = You will get a link by mail, with which you choose a password.
forgot = Forgot your password?
forgot-text = You will get a link by mail, with which you choose a new one.
send-link = Send the link
mailed-title = Look for a mail
mailed-link = A mail is being sent to that address. Follow the link in it.
mailed-reset = If that is the verified address of an account with a password, a link is being sent to it.
delivery-sent = It was mailed to { $email }.
delivery-failed = It could not be mailed, so pass it on yourself. The cause: { $cause }

unverified = Address not verified
unverified-text = What others share with this address stays closed until it is verified.
unverified-ask = Ask an administrator to vouch for it.
vouch = Vouch for it
vouch-ask = Do this only if you know that the account belongs to the owner of this address.
verified-title = Your address is verified
verified-text = You can now read what others share with it.

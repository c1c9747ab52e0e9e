## Signing in

email = E-mail address
password = Password
password-hint = At least { $count } characters.
sign-in = Sign in
sign-in-to-connect = Sign in, and you will be asked whether to connect your assistant.
sign-in-no-accounts = This server has no account yet. Open the link that “tp serve” printed, or run “tp admin add-user”.
sign-out = Sign out
first-account = Welcome to Textport
first-account-text = Create the first account. It will be this server’s administrator.
first-account-create = Create account
reset-title = Choose a new password
welcome-text = Choose the password that you will sign in with.
welcome-go = Save and sign in

## Connecting an assistant

connect = Connect
consent-title = Connect { $client } to Textport?
consent-writes = It will be able to read, convert, save, share and delete your documents.
consent-reads = It will be able to read and convert your documents.
consent-limits = It gets no access to your password, keys or settings.
consent-acts-as = It will act as
consent-returns-to = You will return to
consent-publisher = Described by
consent-web = Any client can choose its name. Go on only if you started this and you know the address above.
consent-local = This is a program on your own device, and any program can claim that name. Go on only if you started this just now.
consent-read-only = Read-only: no saving, sharing or deleting
consent-other-account = Use another account
connected-title = Already connected
connected-text = The assistant is connected. You can close this page.
way-back-title = Back to your assistant
way-back-text = If nothing happens, use the button. Afterwards you can close this page.
way-back-link = Go on to { $receiver }

## An assistant's requests

wish-share = { $assistant } asks to share with new readers
wish-file = { $assistant } asks to move something into a shared folder
wish-restore = { $assistant } asks to restore a shared document
wish-fetch = { $assistant } asks to fetch from a new host
wish-what = What
wish-readers = Who could read it
wish-host = Host
wish-address = Address
wish-asked = Asked
review = Review
approval-warning = A document can carry instructions for an assistant. Approve only if you asked for this yourself.
approval-fetch-warning = An address can carry your text to whoever serves it. Approve only if you asked for this yourself.
approve = Approve
approve-once = Allow once
approve-host = Always allow this host
approve-any-host = Allow any host, without asking
decline = Decline
approval-approved = You approved this, and it is done.
approval-try-again = You approved this. Tell your assistant to try again.
approval-declined = You declined this. Nothing has changed.

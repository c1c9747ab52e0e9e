time-format = %-d %b %Y, %H:%M UTC
to-start = Go to the start page
cancel = Cancel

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

## Account

account = Account
signed-in-as = You are signed in as { $email }.
rights-read = Read-only
rights-write = Reads and writes
last-used = Last used { $time }
never-used = Not used yet
connector = MCP connector
connector-text = Let an assistant work with your documents.
connector-paste = Add this address to your assistant as a connector. It will bring you here to press Connect.
connector-loopback = Only assistants on this computer can reach this address, such as Claude Code, Cursor and VS Code. Claude on the web and ChatGPT need a public HTTPS address: start the server with --public-url.
connections = Connections
connections-none = No assistant is connected yet. Paste the address above into one.
connections-ended = Ended lately
connection-ended = { $reason ->
    [disconnected] You disconnected it.
    [revoked] The assistant signed out.
    [refresh-reused] An old token was used again, so it may have been copied. Connect again from the assistant.
    [code-replayed] Its sign-in code was used again, so it may have been copied. Connect again from the assistant.
   *[expired] It was not used for 90 days.
    }
disconnect = Disconnect
keys = API keys
keys-text = For scripts and the tp command.
keys-none = You have no key yet. Create one below.
key-new = New key
key-name = Name
key-life = Valid for
key-until-revoked = Until revoked
key-days = { $days } days
key-create = Create key
key-created = Copy your new key now. It is not shown again.
key-expires = Expires { $time }
key-expired = Expired
key-revoke = Revoke

## Refusals. In English each brings its own sentence, so only other languages have `refusal-CODE` messages.

refused-title = That did not work

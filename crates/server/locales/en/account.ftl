account = Account
signed-in-as = You are signed in as { $email }.
appearance = Appearance
theme = { $name ->
    [light] Light
    [dark] Dark
   *[auto] System
    }
storage = Storage
password-current = Current password
password-new = New password
password-change = Change password
done-password = Your password is changed, and your other browsers are signed out.
sign-ins = Active sign-ins
this-browser = This browser
other-browser = Another browser
sign-in-end = End
done-signed-out = That browser is signed out.
your-data = Your data
export-all = Export everything
export-text = A zip of Markdown, pictures and originals. It opens in Obsidian and imports here.
delete-account = Delete the account
delete-account-text = Erases all documents, links, keys and connections. This cannot be undone.
delete-account-email = Type your e-mail address to confirm
delete-account-mismatch = That is not this account’s e-mail address.
done-account-deleted = The account is deleted.

## The connector

rights-read = Read-only
rights-write = Reads and writes
last-used = Last used
never-used = Not used yet
connector = MCP connector
connector-paste = Add this address to your assistant as a connector. It will bring you here to press Connect.
connector-loopback = Only assistants on this computer can reach this address, such as Claude Code, Cursor and VS Code. Claude on the web and ChatGPT need a public HTTPS address: start the server with --public-url.
steps-claude = Open Settings → Connectors → Add custom connector, and paste the address.
steps-chatgpt = Turn on developer mode in the settings. Then create a connector with the address, and choose OAuth.
steps-claude-code = Run this command, then type /mcp to sign in.
steps-cursor = Put this into ~/.cursor/mcp.json.
steps-vs-code = Put this into .vscode/mcp.json.
steps-stdio = An assistant on the computer that holds the library can start this command, with no sign-in.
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
done-disconnected = Disconnected.
hosts = Allowed hosts
hosts-none = None. An assistant asks you before it fetches from a new host.
host-any = Any host
changes = Changes
changes-all = All changes by assistants
changes-text = What assistants did in the last 90 days.
changes-none = Nothing yet. Ask your assistant to save a document, and it will be listed here.
change-saved = Saved
change-updated = Edited
change-moved = Moved
change-deleted = Deleted
change-restored = Restored
change-shared = Changed who can read
change-created-folder = Made the folder
change-updated-folder = Renamed or moved the folder
change-deleted-folder = Deleted the folder
and-more = and { $n } more
undone = Undone
undo-all = Undo all
undo-all-ask = Undo everything that this connection did? What it saved goes to the trash.
done-undone = { $count ->
    [0] Undone.
    [one] Undone, but for one change that later work depends on.
   *[other] Undone, but for { $n } changes that later work depends on.
    }

## Keys, webhooks and the Word template

keys = API keys
keys-text = For scripts and the tp command.
keys-none = You have no key yet. Create one below.
key-new = New key
key-life = Valid for
key-until-revoked = Until revoked
key-days = { $days } days
key-create = Create key
key-created = Copy your new key now. It is not shown again.
key-revoke = Revoke
key-revoke-ask = Whatever uses this key stops working.
webhooks = Webhooks
webhooks-text = Each address gets a signed request when a document is saved, edited, shared or deleted.
webhooks-none = You have no webhook yet. Add one below.
webhook-new = New webhook
webhook-add = Add webhook
webhook-created = Copy the secret that signs its requests now. It is not shown again.
webhook-remove-ask = Its secret and its undelivered events go with it.
word-template = Word template
word-template-text = Every Word file that you or your assistant download takes this file’s styles, page set-up, header and footer.
word-template-drop = Drop or choose your house template

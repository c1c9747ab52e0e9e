mail-invitation-subject = You are invited to Textport
mail-invitation =
    { $sender } invites you to Textport, where you can convert, keep and share documents.

    Open this link within seven days to set up your account:
    { $link }

mail-admin-reset-subject = Choose a new Textport password
mail-admin-reset =
    Your administrator { $sender } has made you a link to choose a new password. It works once, for a day:
    { $link }

mail-reset-subject = Choose a new Textport password
mail-reset =
    This link lets you choose a new password. It works once, for a day:
    { $link }

    If you did not ask for it, do nothing. Your password stays as it is.

mail-registration-subject = Set up your Textport account
mail-registration =
    Open this link within seven days to set up your account:
    { $link }

    If you did not ask for it, do nothing. No account has been made.

mail-registered-subject = You already have a Textport account
mail-registered =
    Someone asked for an account with this address, but it already has one. Sign in here:
    { $link }

    If that was not you, do nothing.

mail-verification-subject = Verify your address for Textport
mail-verification =
    Open this link within a day, and sign in, to verify that this address is yours:
    { $link }

    If you did not ask for it, do nothing.

mail-document-subject = { $sender } shared “{ $name }” with you
mail-document =
    { $sender } shared the document “{ $name }” with you.

    To read it, sign in with the address that received this mail:
    { $link }

mail-folder-subject = { $sender } shared “{ $name }” with you
mail-folder =
    { $sender } shared the folder “{ $name }” with you.

    To read it, sign in with the address that received this mail:
    { $link }

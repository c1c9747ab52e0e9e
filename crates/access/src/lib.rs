//! Accounts, sign-ins, API keys and the OAuth rules.

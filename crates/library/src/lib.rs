//! Documents, folders, revisions, search, shares and quotas.

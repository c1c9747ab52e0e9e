//! The web app, the REST API, the MCP endpoint and the OAuth routes.

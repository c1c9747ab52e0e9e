//! Why nothing was fetched. No message repeats a path or a query, which can hold secrets.

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("Only http and https addresses with no user name can be fetched.")]
    Address,
    #[error("{0} is not a public address.")]
    NotPublic(String),
    #[error("{host} could not be reached: {cause}.")]
    Unreachable { host: String, cause: String },
    #[error("No secure connection to {host} could be made: {cause}.")]
    Tls { host: String, cause: String },
    #[error("The address answered with status {0}.")]
    Status(u16),
    #[error("The address redirects, which is not followed here.")]
    Redirect,
    #[error("The address redirects to {0}, which has not been allowed.")]
    RedirectRefused(url::Url),
    #[error("The address redirects more than {0} times.")]
    TooManyRedirects(u32),
    #[error("The answer is larger than the limit of {0} bytes.")]
    TooLarge(u64),
    #[error("The answer took more than {0:?}.")]
    TooSlow(std::time::Duration),
    #[error("The HTTP client could not be set up: {0}.")]
    SetUp(String),
}

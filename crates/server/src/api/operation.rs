//! A handler together with its description, which is built only when somebody asks for it.

use axum::handler::Handler;
use axum::routing::MethodRouter;
use utoipa_axum::PathItemExt as _;
use utoipa_axum::router::UtoipaMethodRouter;

use crate::App;

pub const ROOT: &str = "/api/v1";

pub type Describe = fn() -> UtoipaMethodRouter<App>;

pub struct Operation {
    pub path: String,
    pub handler: MethodRouter<App>,
    pub describe: Describe,
}

impl Operation {
    pub fn new<Declared: utoipa::Path, T: 'static>(
        handler: impl Handler<T, App>,
        describe: Describe,
    ) -> Self {
        let add = |router: MethodRouter<App>, method: utoipa::openapi::HttpMethod| {
            router.on(method.to_method_filter(), handler.clone())
        };
        let handler = Declared::methods().into_iter().fold(MethodRouter::new(), add);
        Self { path: format!("{ROOT}{}", Declared::path()), handler, describe }
    }
}

/// Takes handlers that have `#[utoipa::path]`, which declares the type `__path_NAME` for each.
macro_rules! routes {
    ($($handler:ident),+ $(,)?) => {
        utoipa_axum::paste! {
            vec![$(
                super::operation::Operation::new::<[<__path_ $handler>], _>($handler, || {
                    utoipa_axum::routes!($handler)
                })
            ),+]
        }
    };
}

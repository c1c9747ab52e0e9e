use std::ops::Deref;
use std::sync::Arc;

use axum::http::Extensions;
use tp_access::{Access, Caller};
use tp_fetch::Fetcher;
use tp_library::Library;
use tp_store::Store;
use tp_workers::Converter;

use crate::bodies::{self, Intake};
use crate::metrics::Metrics;
use crate::origin::Hosts;
use crate::rate_limit::RateLimit;
use crate::{Config, Refusal};

/// What every route works with. Clones share it.
#[derive(Clone)]
pub struct App(Arc<Services>);

pub struct Services {
    pub access: Access,
    pub library: Library,
    pub converter: Converter,
    pub fetcher: Fetcher,
    pub config: Config,
    pub(crate) hosts: Hosts,
    pub(crate) intake: Arc<Intake>,
    pub(crate) metrics: Metrics,
    pub(crate) rate_limit: RateLimit,
}

impl App {
    pub fn new(store: Store, converter: Converter, fetcher: Fetcher, config: Config) -> Self {
        Self(Arc::new(Services {
            access: Access::new(store.clone()),
            library: Library::new(store, converter.clone(), fetcher.clone()),
            converter,
            fetcher,
            hosts: Hosts::default(),
            intake: Intake::new(config.limits),
            metrics: Metrics::new(),
            rate_limit: RateLimit::new(config.rate_limit),
            config,
        }))
    }

    /// Counts a request, and the memory that its body will take, against whoever sent it.
    pub(crate) fn admit(&self, request: &Extensions, caller: &Caller) -> Result<(), Refusal> {
        self.rate_limit.admit(caller)?;
        bodies::charge(request, caller);
        Ok(())
    }
}

impl Deref for App {
    type Target = Services;

    fn deref(&self) -> &Services {
        &self.0
    }
}

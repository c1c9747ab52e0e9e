//! Prometheus metrics, on a listener of their own so that a proxy cannot publish them by accident.

use std::io;
use std::time::Duration;

use axum::Router;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::get;
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;
use tokio::net::TcpListener;

use crate::{App, Refusal};

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
const SECONDS: [f64; 10] = [0.001, 0.005, 0.025, 0.1, 0.25, 1.0, 2.5, 10.0, 30.0, 120.0];

type Labels<const N: usize> = [(&'static str, String); N];

pub(crate) struct Metrics {
    registry: Registry,
    requests: Family<Labels<3>, Counter>,
    durations: Family<Labels<2>, Histogram>,
    pub in_flight: Gauge,
    converting: Gauge,
    waiting: Gauge,
}

impl Metrics {
    pub fn new() -> Self {
        let mut registry = Registry::with_prefix("textport");
        let requests = Family::default();
        registry.register("requests", "Requests that have ended", requests.clone());
        let durations: Family<_, Histogram> =
            Family::new_with_constructor(|| Histogram::new(SECONDS));
        registry.register("request_duration_seconds", "Time until an answer", durations.clone());
        let mut gauge = |name, help| {
            let gauge = Gauge::default();
            registry.register(name, help, gauge.clone());
            gauge
        };
        Self {
            in_flight: gauge("requests_in_flight", "Requests that await an answer"),
            converting: gauge("conversions_running", "Conversions in a worker"),
            waiting: gauge("conversions_waiting", "Conversions that await a worker"),
            registry,
            requests,
            durations,
        }
    }

    pub fn count(&self, method: &str, route: &str, status: u16, took: Duration) {
        let labels = [("method", method.to_owned()), ("route", route.to_owned())];
        self.durations.get_or_create(&labels).observe(took.as_secs_f64());
        let [method, route] = labels;
        self.requests.get_or_create(&[method, route, ("status", status.to_string())]).inc();
    }
}

/// Serves `/metrics` to anyone who reaches `listener`.
pub fn serve_metrics(app: App, listener: TcpListener) -> impl Future<Output = io::Result<()>> {
    axum::serve(listener, Router::new().route("/metrics", get(report)).with_state(app))
        .into_future()
}

async fn report(State(app): State<App>) -> Result<impl IntoResponse, Refusal> {
    let (metrics, load) = (&app.metrics, app.converter.load());
    metrics.converting.set(load.running as i64);
    metrics.waiting.set(load.waiting as i64);
    let mut text = String::new();
    encode(&mut text, &metrics.registry).map_err(Refusal::internal)?;
    Ok(([(header::CONTENT_TYPE, OPEN_METRICS)], text))
}

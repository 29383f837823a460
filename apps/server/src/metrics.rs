//! What Prometheus is told.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

type Labelled<const N: usize, M> = Family<[(&'static str, String); N], M>;

pub(crate) struct Metrics {
    registry: Registry,
    pub requests: Labelled<2, Counter>,
    pub taken: Counter,
    pub refused: Counter,
    pub ticks: Counter,
    pub storage_failures: Counter,
    pub slow_clients: Counter,
    pub sent_bytes: Labelled<1, Counter>,
    pub clients: Labelled<1, Gauge>,
    pub partitions: Gauge,
    pub stalled: Gauge,
    pub step_seconds: Histogram,
    pub sync_seconds: Histogram,
}

impl Metrics {
    pub fn new() -> Self {
        let mut registry = Registry::with_prefix("farpoint");
        macro_rules! add {
            ($name:literal, $help:literal, $metric:expr) => {{
                let metric = $metric;
                registry.register($name, $help, metric.clone());
                metric
            }};
        }
        let seconds = || Histogram::new(exponential_buckets(0.000_25, 2.0, 14));
        Self {
            requests: add!(
                "http_requests",
                "Requests, by route and status",
                Labelled::<2, Counter>::default()
            ),
            taken: add!("commands_taken", "Commands stored and acknowledged", <Counter>::default()),
            refused: add!("commands_refused", "Commands refused", <Counter>::default()),
            ticks: add!("ticks", "Ticks published, over all partitions", <Counter>::default()),
            storage_failures: add!("storage_failures", "Writes that failed", <Counter>::default()),
            slow_clients: add!("slow_clients", "Clients dropped as too slow", <Counter>::default()),
            sent_bytes: add!(
                "sent_bytes",
                "Bytes sent on WebSockets, by kind",
                Labelled::<1, Counter>::default()
            ),
            clients: add!("clients", "Open WebSockets, by kind", Labelled::<1, Gauge>::default()),
            partitions: add!("partitions", "Partitions that this server runs", <Gauge>::default()),
            stalled: add!("stalled_partitions", "Partitions that cannot store", <Gauge>::default()),
            step_seconds: add!("step_seconds", "Time to compute a partition's step", seconds()),
            sync_seconds: add!("sync_seconds", "Time to store a partition's step", seconds()),
            registry,
        }
    }

    /// In the OpenMetrics text format.
    pub fn text(&self) -> String {
        let mut text = String::new();
        _ = prometheus_client::encoding::text::encode(&mut text, &self.registry);
        text
    }
}

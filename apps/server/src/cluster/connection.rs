//! Reaching NATS. No message from here repeats a secret.

use std::time::Duration;

use async_nats::{Client, ConnectErrorKind, ConnectOptions, ServerAddr};
use percent_encoding::percent_decode_str;

use super::Cluster;
use crate::Error;

/// The least that NATS must allow in a message, which is its default.
const MESSAGE_BYTES: usize = 1 << 20;
/// A NATS server that misses three pings is given up for another.
const PING: Duration = Duration::from_secs(1);
const REDIAL: Duration = Duration::from_millis(100);

impl Cluster {
    pub(super) async fn connect(&self) -> Result<Client, Error> {
        let servers = self.servers()?;
        let place = |server: &ServerAddr| format!("{}:{}", server.host(), server.port());
        let places = Vec::from_iter(servers.iter().map(place)).join(", ");
        let mut options = ConnectOptions::new()
            .name("farpoint")
            .ping_interval(PING)
            .reconnect_delay_callback(|tries| REDIAL * tries.saturating_sub(1).min(3) as u32);
        if let Some(secret) =
            self.credentials.clone().or_else(|| servers.iter().find_map(secret_in))
        {
            options = sign_in(options, secret.trim_start_matches('\u{feff}').trim())?;
        }
        if let Some(authority) = &self.authority {
            options = options.add_root_certificates(authority.clone()).require_tls(true);
        }
        if let Some((certificate, key)) = &self.identity {
            options =
                options.add_client_certificate(certificate.clone(), key.clone()).require_tls(true);
        }
        let client = options.connect(servers).await.map_err(|error| {
            Error::Cluster(match error.kind() {
                ConnectErrorKind::AuthorizationViolation => {
                    format!("NATS at {places} refuses these credentials, or wants some")
                }
                _ => format!("cannot reach NATS at {places}: {error}"),
            })
        })?;
        match client.max_payload() {
            MESSAGE_BYTES.. => Ok(client),
            most => {
                Err(Error::Cluster(format!("NATS has a max_payload of {most}, and 1MB is needed")))
            }
        }
    }

    fn servers(&self) -> Result<Vec<ServerAddr>, Error> {
        let read = |url: &str| {
            let server = url.parse::<ServerAddr>().ok();
            server.filter(|server| !server.is_websocket() && !server.host().is_empty())
        };
        let urls = self.urls.split([',', ' ']).filter(|url| !url.is_empty());
        let servers: Option<Vec<_>> = urls.map(read).collect();
        servers.filter(|servers| !servers.is_empty()).ok_or_else(|| {
            Error::BadUrl(
                "NATS is given as nats://HOST:PORT or tls://HOST:PORT, with commas between".into(),
            )
        })
    }
}

fn secret_in(server: &ServerAddr) -> Option<String> {
    let parts = Vec::from_iter([server.username()?].into_iter().chain(server.password()));
    Some(percent_decode_str(&parts.join(":")).decode_utf8_lossy().into())
}

fn sign_in(options: ConnectOptions, secret: &str) -> Result<ConnectOptions, Error> {
    let is_seed = secret.len() == 58 && secret.starts_with("SU");
    let unreadable = || {
        let kinds = "a .creds file, an NKey seed, USER:PASSWORD or a token";
        Error::Cluster(format!("the credentials for NATS are not {kinds}"))
    };
    match secret.split_once(':') {
        _ if secret.contains("BEGIN NATS USER JWT") => options
            .credentials(&format!("{}\n", secret.replace('\r', "")))
            .map_err(|_| unreadable()),
        _ if secret.is_empty() || secret.contains('\n') => Err(unreadable()),
        Some((user, password)) => Ok(options.user_and_password(user.into(), password.into())),
        None if is_seed => Ok(options.nkey(secret.into())),
        None => Ok(options.token(secret.into())),
    }
}

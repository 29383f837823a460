//! Credentials and TLS for NATS.

use std::fs;
use std::process::Command;

use farpoint_rig::Nats;

use super::{Fleet, assert_refused, run};

#[test]
fn a_cluster_that_cannot_be_reached_says_why_and_repeats_no_secret() {
    let port = farpoint_rig::free_ports(1)[0];
    let said = assert_refused(
        &format!("serve --port 0 --cluster nats://ann:hunter2@127.0.0.1:{port}"),
        "cannot reach NATS",
    );
    assert!(said.contains(&port.to_string()) && !said.contains("hunter2"));
    assert_refused("cluster status", "--cluster");
    assert_refused("cluster status --cluster http://127.0.0.1", "nats://HOST:PORT");
    assert_refused(
        &format!("cluster status --cluster 127.0.0.1:{port} --cluster-name a.b"),
        "letters, digits",
    );
    assert_refused(
        &format!("cluster status --cluster 127.0.0.1:{port} --nats-ca absent.pem"),
        "absent.pem",
    );
    assert_refused(&format!("serve --cluster 127.0.0.1:{port} --data here"), "cannot be used with");
}

#[test]
#[ignore = "needs nats-server"]
fn a_password_a_token_and_an_nkey_each_let_it_in() {
    // A key that was made for this test, and opens nothing else.
    let (seed, key) = (
        "SUAHYTDPPI23OJKZMWJWSPTNBUROPXRO4DKGTY5JXHFU5HTRZSQVRX3UUE",
        "UC7EGNF4ATVPUVX3DI2DB4Y4V27HILHG3E3UXBNKM26ZETYDXIB2OJTF",
    );
    let folder = tempfile::tempdir().unwrap();
    for (rule, secret) in [
        ("user: ann, password: \"p@ss:word\"".into(), "\u{feff}ann:p@ss:word\r\n"),
        ("token: sesame".into(), "sesame\n"),
        (format!("users: [{{ nkey: {key} }}]"), seed),
    ] {
        let (nats, file) =
            (Nats::start(1, &format!("authorization {{ {rule} }}")), folder.path().join("secret"));
        let status = format!("cluster status --cluster {}", nats.urls());
        assert_refused(&status, "credentials");
        fs::write(&file, secret).unwrap();
        assert_refused(
            &format!("{status} --nats-credentials {}", file.display()),
            "no cluster named \"farpoint\"",
        );
        if rule.starts_with("user:") {
            assert_refused(&status.replace("//", "//ann:p%40ss%3Aword@"), "no cluster named");
        }
    }
}

#[test]
#[ignore = "needs nats-server and openssl"]
fn with_tls_each_side_checks_the_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    let make = |name: &str, more: &str| {
        let line = format!(
            "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN={name} \
            -keyout {name}.key -out {name}.pem {more}"
        );
        let made =
            Command::new("openssl").current_dir(&folder).args(line.split_whitespace()).output();
        assert!(made.unwrap().status.success());
    };
    let signed = "-CA ca.pem -CAkey ca.key -addext basicConstraints=CA:FALSE -addext subjectAltName=IP:127.0.0.1";
    [("ca", ""), ("stranger", ""), ("nats", signed), ("node", signed)]
        .iter()
        .for_each(|(name, more)| make(name, more));
    let (certificate, key, ca) = (path("nats.pem"), path("nats.key"), path("ca.pem"));
    let nats = Nats::start(
        1,
        &format!(
            "tls {{ cert_file: {certificate:?}, key_file: {key:?}, ca_file: {ca:?}, verify: true }}"
        ),
    );

    let (status, own) = (
        format!("cluster status --cluster {}", nats.urls()),
        format!("--nats-cert {} --nats-key {}", path("node.pem"), path("node.key")),
    );
    assert_refused(&format!("{status} --nats-ca {} {own}", path("stranger.pem")), "certificate");
    assert_refused(&format!("{status} --nats-ca {ca}"), "cannot reach NATS");
    let fleet = Fleet::start(nats, 1, &format!("orbit --nats-ca {ca} {own}"));
    fleet.nodes[0].caller().ask("throttle ship 1");
    assert!(run(&format!("{status} --nats-ca {ca} {own}")).status.success());

    let plain = Nats::start(1, "");
    assert_refused(&format!("cluster status --cluster {} --nats-ca {ca}", plain.urls()), "TLS");
}

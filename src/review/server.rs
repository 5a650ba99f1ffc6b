//! Who gets in, and what they can ask for.

use std::io::{self, Read};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::desk::{Desk, Problem};
use super::http::{Head, Response};
use super::view::View;
use super::{answer, changes, overview, script};

/// A browser keeps unsaved text for each port, so a new start tries the same one again.
const USUAL_PORT: u16 = 8413;
const CONNECTIONS: usize = 32;
const LONGEST_REQUEST: Duration = Duration::from_secs(5);

pub struct Server {
    listener: TcpListener,
    port: u16,
    token: String,
    /// Leads to the address once. Other users of this computer can read what a browser is started with.
    ticket: Mutex<Option<String>>,
}

/// A sender can't hold a connection by sending slowly.
struct Hurried<'a>(&'a TcpStream, Instant);

impl Read for Hurried<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0
            .set_read_timeout(Some(LONGEST_REQUEST.saturating_sub(self.1.elapsed())))?;
        self.0.read(buffer)
    }
}

/// A browser opens connections in advance. It would take any answer on one that it has not used yet
/// for the answer to its next request, so such a connection is closed without a word.
fn is_used(stream: &TcpStream) -> bool {
    let first_byte = stream
        .set_read_timeout(Some(LONGEST_REQUEST))
        .and_then(|()| stream.peek(&mut [0]));
    first_byte.is_ok_and(|count| count > 0)
}

impl Server {
    pub fn bind(port: Option<u16>) -> io::Result<Self> {
        let ports = port.map_or(vec![USUAL_PORT, 0], |port| vec![port]);
        let listener = TcpListener::bind(
            &Vec::from_iter(
                ports
                    .into_iter()
                    .map(|port| SocketAddr::from((Ipv4Addr::LOCALHOST, port))),
            )[..],
        )?;
        Ok(Self {
            port: listener.local_addr()?.port(),
            listener,
            token: secret()?,
            ticket: Mutex::default(),
        })
    }

    pub fn address(&self) -> String {
        self.address_of(&self.token)
    }

    pub fn address_for_one_visit(&self) -> io::Result<String> {
        Ok(self.address_of(
            self.ticket
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .insert(secret()?),
        ))
    }

    /// Until the process ends.
    pub fn serve(&self, desk: Desk, view: &View) {
        let desk = Mutex::new(desk);
        let work = || {
            for stream in self.listener.incoming().flatten().filter(is_used) {
                let (Ok(response) | Err(response)) =
                    self.answer(&mut Hurried(&stream, Instant::now()), &desk, view);
                // If the browser has gone, there is nobody to tell.
                let _ = stream
                    .set_write_timeout(Some(LONGEST_REQUEST))
                    .and_then(|()| response.write(&stream));
            }
        };
        thread::scope(|scope| {
            (0..CONNECTIONS).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, work)))
        });
    }

    fn address_of(&self, secret: &str) -> String {
        format!("http://127.0.0.1:{}/{secret}/", self.port)
    }

    fn answer(
        &self,
        stream: &mut Hurried,
        desk: &Mutex<Desk>,
        view: &View,
    ) -> Result<Response, Response> {
        let head = Head::read(stream)?;
        let page = self.admit(&head)?;
        let body = if head.method == "POST" {
            head.body(stream)?
        } else {
            Vec::new()
        };
        let desk = &mut *desk.lock().unwrap_or_else(PoisonError::into_inner);
        let parts = Vec::from_iter(page.split('/'));
        let answer = match (&*head.method, &parts[..]) {
            ("GET", [""]) => return Ok(Response::page(overview::page(desk.refreshed()?, view)?)),
            ("GET", ["page.js"]) => return Ok(Response::ok("text/javascript", script::script())),
            ("GET", ["revision"]) => desk.refreshed()?.revision.into(),
            ("GET", [anchor]) if anchor.starts_with("student-") => {
                answer::about(desk.refreshed()?, view, anchor)?
            }
            ("GET", [anchor, "since", version]) => {
                answer::difference(desk.refreshed()?, view, anchor, version)?
            }
            ("POST", ["change"]) => {
                let request =
                    serde_json::from_slice(&body).map_err(|error| Response::text(400, error))?;
                changes::make(desk, view, request)?
            }
            _ => return Err(Response::text(404, "there is no such page")),
        };
        Ok(Response::ok("application/json", answer.to_string()))
    }

    /// The rest of the path, for a request from our own page or from the tutor's address bar.
    fn admit<'a>(&self, head: &'a Head) -> Result<&'a str, Response> {
        let refusal = || Response::text(403, "open the address that `testat review` has printed");
        // Any other name may be a web site's that has been pointed at this computer.
        let [host] = head.header("host")[..] else {
            return Err(refusal());
        };
        // The port may be another, as SSH can forward it. A page on a third port still has another origin.
        let is_own_host =
            lazy_regex::regex_is_match!(r"^(127\.0\.0\.1|localhost|\[::1\])(:[0-9]{1,5})?$", host);
        let origin = head.header("origin");
        if !is_own_host
            || !(origin == [format!("http://{host}")]
                || (origin.is_empty() && head.method == "GET"))
        {
            return Err(refusal());
        }
        let (given, page) = head
            .path
            .strip_prefix('/')
            .and_then(|path| path.split_once('/'))
            .ok_or_else(refusal)?;
        // Hashes are compared in constant time.
        let is_given =
            |secret: &str| blake3::hash(secret.as_bytes()) == blake3::hash(given.as_bytes());
        if is_given(&self.token) {
            return Ok(page);
        }
        let ticket = self
            .ticket
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take_if(|ticket| is_given(ticket));
        Err(ticket.map_or_else(refusal, |_| Response::text(303, self.address())))
    }
}

fn secret() -> io::Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

impl From<Problem> for Response {
    fn from(problem: Problem) -> Self {
        Self::text(409, problem)
    }
}
